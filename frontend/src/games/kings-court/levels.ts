import { t } from "@lingui/core/macro";
import type { Level } from "@/games/types";

export const levels = (): Level[] => [
  { name: t({ message: "Page", context: "engine level" }), line: t`Takes the disc next door, and sees no danger.` },
  {
    name: t({ message: "Jester", context: "engine level" }),
    line: t`Fools about, with a flash of sense now and then.`,
  },
  { name: t({ message: "Minstrel", context: "engine level" }), line: t`Thinks about one move in three.` },
  {
    name: t({ message: "Squire", context: "engine level" }),
    line: t`More often careful than not, and spots some chains.`,
  },
  {
    name: t({ message: "Herald", context: "engine level" }),
    line: t`Punishes loose discs, but still leaves its own about.`,
  },
  { name: t({ message: "Guard", context: "engine level" }), line: t`Seldom asleep at its post. Wait for the slip.` },
  { name: t({ message: "Knight", context: "engine level" }), line: t`Looks before every move, and charges in anyway.` },
  { name: t({ message: "Captain", context: "engine level" }), line: t`Sees the short tricks, so set a longer one.` },
  { name: t({ message: "Baron", context: "engine level" }), line: t`Misjudges a position by a disc at most.` },
  { name: t({ message: "Countess", context: "engine level" }), line: t`Counts each exchange before she starts it.` },
  { name: t({ message: "Duke", context: "engine level" }), line: t`Plans ahead, and knows what a block is worth.` },
  { name: t({ message: "Chancellor", context: "engine level" }), line: t`Gives nothing away. You must outplay it.` },
  { name: t({ message: "Prince", context: "engine level" }), line: t`Sees deep, and digs in when he stands worse.` },
  { name: t({ message: "Queen", context: "engine level" }), line: t`Hardly ever wrong. A draw is a fine result.` },
  {
    name: t({ message: "King", context: "engine level" }),
    line: t`Full strength: millions of positions for every move.`,
  },
];
