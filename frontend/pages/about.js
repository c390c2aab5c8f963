// Who runs the site, what it stores, for how long, and who gets it. Whatever stores something new says so here.

/** @import { Child, PageContext } from "../types.js" */
import { article, section } from "../learn/article.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";

const LINK = /(https?:\/\/[^\s<>]*[^\s<>.,;:!?)]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)/;

const STORED = [
  [
    "Your account",
    "Your name, preferences, ratings, blocked players, progress against the engine and in puzzles, holidays, and the day of your last visit. If you add them: a mail address, a webhook, API tokens, and keys for language models. Tokens are kept only as hashes, and keys are encrypted. All this stays until you delete the account.",
  ],
  [
    "Guests",
    "A guest who stays away for more than 400 days is deleted, with their games against the engine, unless they have a game with another person, a tournament or a working webhook. An account with a mail address never expires.",
  ],
  [
    "Games and tournaments",
    "Moves, results and chat are kept for good, and so are a tournament’s name, notice and standings, apart from the games of a guest who has expired. Planned moves stay until they are played or no longer apply.",
  ],
  [
    "Notifications",
    "For each device on which you turn them on, its push address and a name such as “Chrome on Android”, until you turn them off or sign out there. Links in mail about a game work for 30 days.",
  ],
  [
    "An address with no account",
    "For about an hour after someone asks to sign in with it, or for 30 days after the operator invites it.",
  ],
  [
    "Your network address",
    "It is stored only as a hash, for up to a day, to count requests and live connections against limits.",
  ],
  [
    "Reports",
    "A report, and the log of what an operator did, are kept for 180 days. They can quote a name or a removed line. Deleting your account erases those words, though in an open report only once it is closed.",
  ],
];

const SEEN = [
  [
    "Anyone",
    "Your name, ratings and progress; your games that were listed, paired or in a listed tournament, and your places in those tournaments; and whether you are online, unless you hide that. Anyone can watch a game or a tournament that is listed, or whose link they have, without the chat or hidden cards. On a site for members only, “anyone” means any member.",
  ],
  ["The players at a table", "Its chat, and until the game ends, when your holiday ends."],
  ["The operator", "Everything stored, including your mail address and all chat. No other player sees your address."],
  ["The operator’s mail service", "Your address, and the mail that is sent to you."],
  [
    "Your browser’s maker",
    "If you turn notifications on, its push service carries them. They are encrypted, so it learns only when they are sent.",
  ],
  [
    "Services that you choose",
    "A language model’s provider gets your key and its seat’s view of the game, with no names or chat. Your webhook gets the ids of your tables when something happens there.",
  ],
];

/** @param {PageContext} context */
export default async function aboutPage({ signal }) {
  const { name, contact, about, sign_ups: isOpen, on_aws: isOnAws } = await api.get("/site", { signal });
  const host = isOnAws
    ? [
        "Amazon Web Services",
        "It hosts the site and holds its data. Its backups reach back 35 days, and the site’s log 30.",
      ]
    : [
        "Whoever hosts the server",
        "It holds the data. The operator decides about backups, and about logs of requests.",
      ];
  return article(
    `About ${name}`,
    "Kings Court and Court, against people, the engine or a program. There are no adverts and no trackers.",
    ownText(about),
    section(
      "Contact",
      contact && h("p", {}, "To reach the operator, who runs this site: ", linked(contact)),
      !isOpen && "New players need an invitation from the operator.",
      "To report an offensive name or chat, use Report on the player’s profile or in the table’s chat.",
    ),
    section(
      "What is stored, and for how long",
      facts(STORED),
      "What has expired can take a few more days to be erased.",
    ),
    section("Who gets it", facts([...SEEN, host])),
    section(
      "In your browser",
      "It keeps who you are signed in as, your preferences, unsent moves, your analysis, puzzles and lessons, and a copy of the site for use offline. The only cookie restores your session if the browser clears the rest. It lasts up to 400 days, and signing out ends it.",
    ),
    section(
      "Your data",
      h(
        "p",
        {},
        "Under ",
        h("a", { href: "/account" }, "Account"),
        " you can download your data or delete your account. Deleting resigns your open games, and erases your name, your address, your keys and all your chat, within a minute. The moves stay, as those of “Deleted player”.",
      ),
    ),
    section(
      "Credit",
      "Kings Court is published by Bodek Games. Court is by Scott Huntington.",
      h("p", {}, "Programs can do all that a player can, through the ", h("a", { href: "/api" }, "API"), "."),
    ),
  );
}

/** @param {string[][]} pairs */
const facts = (pairs) => pairs.map(([title, text]) => h("p", {}, h("b", {}, `${title}. `), text));

/** Text in which addresses are links. @param {string} text @returns {Child[]} */
const linked = (text) =>
  text
    .split(LINK)
    .map((piece, index) =>
      index % 2 ? h("a", { href: /^https?:/.test(piece) ? piece : `mailto:${piece}` }, piece) : piece,
    );

/** A blank line parts paragraphs, and "# " starts a heading. @param {string} text */
function ownText(text) {
  const blocks = text
    .replace(/^# .*$/gm, "\n$&\n")
    .split(/\n\s*\n/)
    .map((block) => block.trim());
  /** @param {string} block */
  function draw(block) {
    if (block.startsWith("# ")) return h("h2", {}, block.slice(2));
    return (
      block &&
      h(
        "p",
        {},
        block.split("\n").map((line, index) => [index > 0 && h("br"), linked(line)]),
      )
    );
  }
  return text && h("div", { class: "stack" }, blocks.map(draw));
}
