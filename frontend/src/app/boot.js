// Runs while the rest of the site's code is on its way. It is not compiled, and an old browser must be able to run it.
{
  const contentOf = (id) => document.getElementById(id).content;

  // Safari 16.4 and Chrome 111 brought the first of these, and Firefox 121 the second.
  if (!("isWellFormed" in String.prototype && CSS.supports("selector(:has(a))"))) {
    document.querySelector("link[rel=stylesheet]").remove();
    document.body.replaceChild(contentOf("old-browser"), document.getElementById("app"));
  } else if (document.getElementById("preload-front")) {
    // A link in mail is "/?game=GAME#/t/ID", which the server takes for the front page. Older mail names no game.
    const ofGame = `preload-table-${new URLSearchParams(location.search).get("game")}`;
    const table = document.getElementById(ofGame) ? ofGame : "preload-table";
    if (location.hash.startsWith("#/t/")) document.head.append(contentOf(table));
    else if (!location.hash.startsWith("#/")) document.head.append(contentOf("preload-front"));
  }
}
