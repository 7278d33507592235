// What spectators see: a page, and an overlay to lay over a stream's video.

import { follow } from "./api.js";
import { h } from "./dom.js";
import { cards, chances, message, table, thrown, trouble } from "./scene.js";
import { empty, gameName, heading, joined } from "./widgets.js";
import { _ } from "./words.js";

export async function watch(page) {
  await follow("watch", page.signal, (live, lost) => {
    const scene = live?.scene;
    if (!scene) return page.show(trouble(lost), empty("eye", _("No game just now"), _("It shows here as soon as play begins.")));
    page.show(
      trouble(lost),
      heading(scene.options.event || gameName(scene.game), scene.match),
      h("div", { class: "table" }, cards(scene), table(scene), h("div", { class: "side stack" }, chances(live.chances), message(scene))),
    );
  });
}

// Viewers of a stream can do nothing about a fault, so it is simply blank until all is well again.
export async function overlay(page) {
  const withBoard = location.hash !== "#no-board";
  page.show();
  await follow("watch", page.signal, (live, lost) => {
    const scene = !lost && live.scene;
    if (!scene) return page.show();
    const boardShown = withBoard && scene.board;
    const caption = h("span", {}, joined(scene.options.event, scene.match) || gameName(scene.game));
    page.show(
      cards(scene),
      chances(live.chances),
      h("div", { class: "caption" }, caption, thrown(scene, boardShown)),
      boardShown && table(scene),
    );
  }).catch(() => page.show());
}
