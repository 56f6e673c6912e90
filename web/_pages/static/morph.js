// Makes an element's contents match new HTML, keeping each node that it can. That keeps what is
// typed or ticked, the focus and the scroll position.

const keyOf = (node) => node.id || node.dataset?.key || (node.nodeName === "OPTION" && node.value) || "";

// What is inside these belongs to a script, or to a part that is fetched apart.
const isOwn = (element) => element.matches("[data-own], [data-src]");

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  matchChildren(element, template.content);
}

function matchChildren(parent, wanted) {
  const spare = new Map();
  const kindOf = (node) => `${node.nodeName} ${keyOf(node)}`;
  for (const node of parent.childNodes) {
    if (!spare.has(kindOf(node))) spare.set(kindOf(node), []);
    spare.get(kindOf(node)).push(node);
  }
  const pairs = [...wanted.childNodes].map((model) => [spare.get(kindOf(model))?.shift(), model]);
  for (const nodes of spare.values()) for (const node of nodes) node.remove();
  let next = parent.firstChild;
  for (const [node, model] of pairs) {
    // Moving an element would take its focus away, so whatever is in its way moves instead.
    if (node?.contains(document.activeElement)) while (next !== node) next = skip(next);
    if (node && node === next) next = next.nextSibling;
    else parent.insertBefore(node ?? model, next);
    if (node) match(node, model);
  }
}

function skip(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function match(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  if (isOwn(node) || node.isEqualNode(model)) return;
  // Whether a <details> is open is the reader's choice.
  for (const name of new Set([...node.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  matchChildren(node, model);
}
