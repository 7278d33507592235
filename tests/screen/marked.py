from functools import cache

from tools.catalogues import messages

marked = cache(messages)  # reading all of the source takes seconds
