// Views describe elements, and `render` changes only what differs, so that focus, scroll and selected text survive.
// Text only ever becomes text nodes and attribute values.

const svgNamespace = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

/**
 * `tag` may carry classes: "td.number". Of the properties, `key` keeps an element across changes of order, `on...` are
 * handlers, `style` is an object, and `drawn` is called with the element after each render. The rest are attributes.
 */
export function h(tag, ...rest) {
  const hasProperties = rest[0]?.constructor === Object && !rest[0].tag;
  const properties = hasProperties ? rest.shift() : {};
  const [name, ...classes] = tag.split(".");
  const allClasses = [...classes, properties.class].flat().filter(Boolean).join(" ");
  return { tag: name, properties: { ...properties, class: allClasses || null }, children: rest };
}

export function render(parent, children) {
  const callbacks = [];
  patchChildren(parent, children, callbacks);
  for (const callback of callbacks) callback();
}

// Children without a key are told apart by their place in the description, where an absent one keeps its place too.
function flatten(children, path, flat) {
  children.forEach((child, index) => {
    const place = `${path}.${index}`;
    if (Array.isArray(child)) flatten(child, place, flat);
    else if (child?.tag) flat.push([`${child.tag} ${path} ${child.properties.key ?? place}`, child]);
    else if (child || child === 0) flat.push([place, String(child)]);
  });
  return flat;
}

function patchChildren(parent, children, callbacks) {
  const wanted = new Map(flatten(children, "", []));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(parent, child);
    if (child.tag) patchElement(node, child, callbacks);
    else if (node.textContent !== child) node.textContent = child;
    drawn.set(node, { key, properties: child.properties });
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function create(parent, child) {
  if (!child.tag) return document.createTextNode("");
  return document.createElementNS(child.tag === "svg" ? svgNamespace : parent.namespaceURI, child.tag);
}

function patchElement(element, { properties, children }, callbacks) {
  const before = drawn.get(element)?.properties ?? {};
  for (const name of Object.keys({ ...before, ...properties })) {
    const value = properties[name];
    if (name === "key" || value === before[name]) continue;
    if (name === "drawn") callbacks.push(() => value?.(element));
    else if (name === "style") patchStyle(element, before.style ?? {}, value ?? {});
    else if (name.startsWith("on")) element[name] = value;
    else if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  patchChildren(element, children, callbacks);
}

function patchStyle(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    if (before[name] !== after[name]) element.style.setProperty(name, after[name] ?? "");
  }
}
