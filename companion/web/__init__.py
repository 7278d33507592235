"""The phone page. `phone` joins it to the live loop, and only a page that is on loads `server`."""
