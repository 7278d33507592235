// Elements from plain values. A string is always text, so a player's name can never become markup.

export const h = (tag, ...rest) => filled(document.createElement(tag), ...rest);
export const svg = (tag, ...rest) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);
export const classes = (...names) => names.filter(Boolean).join(" ");

const absent = (value) => value === false || value === null || value === undefined;
const nodes = (children) =>
  children
    .flat(Infinity)
    .filter((child) => !absent(child) && child !== "")
    .map((child) => (child instanceof Node ? child : new Text(child)));

function filled(element, properties = {}, ...children) {
  element.handlers = {};
  for (const [name, value] of Object.entries(properties)) {
    if (absent(value)) continue;
    if (name.startsWith("on")) element[name] = element.handlers[name] = value;
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** Changes only what differs, so that focus, scrolling and a tap in progress survive a redrawing. */
export function patch(parent, ...children) {
  const wanted = nodes(children);
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || old.dataset?.key !== node.dataset?.key) old.replaceWith(node);
    else if (!(node instanceof Text)) update(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, element) {
  for (const name of old.getAttributeNames()) if (!element.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of element.attributes) {
    if (old.getAttribute(name) === value) continue;
    old.setAttribute(name, value);
    if (name === "value" && old.value !== value) old.value = value;
    if (name === "selected") old.selected = true;
  }
  for (const name in { ...old.handlers, ...element.handlers }) old[name] = element.handlers[name] ?? null;
  old.handlers = element.handlers;
  patch(old, ...element.childNodes);
}
