import { h } from "../lib/dom.js";
import { openDialog } from "../ui/dialog.js";

/** How to get notifications on an iPhone or iPad. */
export const homeScreenSteps = () => [
  h("p", {}, "An iPhone or iPad shows notifications only for a site that is on its Home Screen."),
  h(
    "ol",
    {},
    h("li", {}, "Tap the browser’s Share button, then “Add to Home Screen”."),
    h("li", {}, "Open the site by its new icon."),
    h("li", {}, "Turn notifications on there, under Account."),
  ),
  h(
    "p",
    { class: "muted small" },
    "If your games are not there, sign in both here and there, under Account. This needs iOS 16.4 or later.",
  ),
];

export const explainHomeScreen = () => openDialog("Add to Home Screen", homeScreenSteps());
