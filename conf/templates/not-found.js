// A host sends 404.html for an address at any depth, where its relative links lead nowhere.
// So this finds the top of the book, and opens the page again with that as its base.

/** @param {URL} folder */
async function isTopOfBook(folder) {
  if (folder.pathname === "/") return true;
  const response = await fetch(new URL("_static/manifest.json", folder)).catch(() => null);
  return Boolean(response?.ok);
}

async function reopenFromTop() {
  document.write("<template>"); // The rest of this copy is then inert.
  let folder = new URL(".", location.href);
  while (!(await isTopOfBook(folder))) folder = new URL("..", folder);
  const address = new URL("404.html", folder);
  const page = await (await fetch(address)).text();
  document.open();
  document.write(page.replace("<head>", () => `<head><base href="${address}">`));
  document.close();
}

if (!document.querySelector("base") && location.protocol !== "file:") reopenFromTop();
