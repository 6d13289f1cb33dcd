// As it starts, Material applies the theme that the page already has, and Chromium restyles the whole page four times.
// This leaves out those steps in the light theme, where they alter nothing. Firefox and WebKit are tested with them.
document.addEventListener("longrun-parsed", () => {
  const { head, body, readyState } = document;
  const isLight = body.dataset.mdColorScheme === "default" && matchMedia("(prefers-color-scheme: light)").matches;
  if (readyState !== "loading" || !isLight) return;

  const { appendChild, setAttribute } = Element.prototype;
  head.appendChild = (node) => (node.name === "color-scheme" ? node : appendChild.call(head, node));
  body.setAttribute = (name, value) => name === "data-md-color-switching" || setAttribute.call(body, name, value);
  addEventListener("DOMContentLoaded", () => {
    delete head.appendChild;
    delete body.setAttribute;
  });
});
