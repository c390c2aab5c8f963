import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Diagram } from "@/games/kings-court/board/diagram";
import { START } from "@/games/kings-court/board/notation";
import { Article, aboutRulings, Bullets, Figure, Ruling, Section } from "@/games/shared/article";
import { PlayButton } from "@/games/shared/play-button";
import { LinkButton } from "@/ui/button";

const CHAIN = { position: "8/8/5w2/3w4/2w5/bb6/8/8 b 0", move: "a3-c3xc5xe5" };

const Example = ({ position, move, caption }: { position: string; move?: string; caption: string }) => (
  <Figure caption={caption}>
    <Diagram position={position} label={caption} arrows={move ? [{ move }] : []} />
  </Figure>
);

export default function RulesPage() {
  const origin = t`A game for two, published by Bodek Games. Other games share its name.`;
  return (
    <Article title={t`The rules of Kings Court`} lead={`${origin} ${aboutRulings()}`}>
      <div class="row">
        <LinkButton href="/learn/kings-court">{t`Learn by playing`}</LinkButton>
        <PlayButton game="kings-court" />
      </div>
      <Section title={t`The board`}>
        <p>{t`The sixteen squares in the middle, c3 to f6, are the court, which starts empty. Around it stand 24 black and 24 white discs, alternating. Black moves first, and who plays Black is drawn by lot.`}</p>
        <Example position={START} caption={t`The starting position.`} />
        <Ruling>{t`The disc on a1 is black. The other choice is its mirror image.`}</Ruling>
      </Section>
      <Section title={t`A move`}>
        <p>{t`On your turn, one of your discs makes a step or a chain of jumps. Nothing is diagonal.`}</p>
        <Bullets
          items={[
            t`A step goes to an empty square beside the disc.`,
            t`A jump goes over a disc beside it, to the empty square right behind. An enemy disc that you jump is captured. One of your own stays.`,
            t`A chain may turn, may mix both kinds of jump, and may stop after any of them. It never lands on a square that it has already used.`,
            t`No jump is compulsory, and you may capture from the first move on.`,
          ]}
        />
        <Example {...CHAIN} caption={t`One move: over Black’s own disc, then over two white ones.`} />
        <Ruling>{t`The square that a chain starts from counts as used.`}</Ruling>
        <p>{t`Four discs in a square, a block, can be neither captured nor jumped: there is nowhere to land.`}</p>
      </Section>
      <Section title={t`The court rule`}>
        <p>{t`When your move ends, you must have at least one disc in the court. So your last disc there may not leave, and if you have none there, you must bring one in.`}</p>
        <Ruling>{t`Only the end of the move counts. A chain may leave the court and come back.`}</Ruling>
      </Section>
      <Section title={t`The end`}>
        <p>{t`You lose when it is your turn and you have no disc or no legal move. Losing your last disc in the court is not yet a loss, as long as you can bring in another.`}</p>
        <p>{t`A hundred moves in a row without a capture are a draw. Each captured disc is a point on the scoreboard, but points never decide the game.`}</p>
        <Ruling>{t`Each player’s turn counts as one move, so that is fifty each. If the hundredth leaves the opponent without a legal move, it wins. Repeating a position is not a draw.`}</Ruling>
      </Section>
      <Section title={t`Writing moves`}>
        <p>{t`Name the squares that the disc visits, joined by x where it captures and by a hyphen where it does not: b4-c4, c1xc3, a3-c3xc5xe5. When you type a move, the squares alone will do.`}</p>
      </Section>
      <Section title={t`Playing at home`}>
        <Bullets
          isNumbered
          items={[
            t`Take an Othello or Reversi set. A chessboard with 24 coins heads up and 24 tails up works too.`,
            t`Mark the middle four by four squares with string or tape.`,
            t`Fill the two outer rings with alternating colours, black in the bottom left corner.`,
            t`Take captured discs off the board. Unlike in Othello, nothing is ever turned over.`,
          ]}
        />
        <p>
          <Trans>
            With no set at hand, <a href="/pass-and-play">pass one device between you</a>.
          </Trans>
        </p>
      </Section>
    </Article>
  );
}
