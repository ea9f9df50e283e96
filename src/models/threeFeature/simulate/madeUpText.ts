import { capitalize, clamp, range } from 'es-toolkit';
import type { Random } from '../../../stats/random';
import { weightedSampler } from '../../../stats/weightedSampler';

export const COMMUNITIES = 'Weaving Spinning Dyeing Knitting Felting Braiding Quilting Netting'.split(' ');

const JOURNAL_KINDS = ['Journal of', 'Letters in', 'Annals of', 'Reviews of', 'Notes on'];
const JOURNALS = COMMUNITIES.map((name) => JOURNAL_KINDS.map((kind) => `${kind} Simulated ${name}`));
const FINISHES =
  `Bleached Brushed Carded Checked Combed Corded Crimped Darned Dotted Faded Frayed Fringed Hemmed
  Knotted Looped Matted Napped Padded Pleated Plied Ribbed Ruffled Sheared Spun Starched Striped Tangled Tufted Twilled
  Twisted Waxed Woven`.split(/\s+/);
const TOOLS =
  `Batten Bobbin Buckle Button Distaff Eyelet Gusset Heddle Hook Lappet Loom Mangle Needle Pirn Pulley
  Raddle Reel Ribbon Selvedge Shuttle Skein Spindle Spool Swatch Tassel Thimble Toggle Treadle Warp Weft Whorl
  Zipper`.split(/\s+/);

const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((consonant) => [...'aiou'].map((vowel) => consonant + vowel));
const POSSIBLE_WORDS = SYLLABLES.length ** 3;

/** A different word for each number below POSSIBLE_WORDS. The prime keeps neighbours from looking alike. */
function wordOf(number: number): string {
  const code = ((number + 1) * 100_003) % POSSIBLE_WORDS;
  const syllable = (place: number) =>
    SYLLABLES[Math.floor(code / SYLLABLES.length ** place) % SYLLABLES.length];
  return syllable(0) + syllable(1) + syllable(2);
}

const COMMON_WORDS = 1000;
const WORDS_PER_COMMUNITY = 400;
const COMMON_SHARE = 0.3;
/** The mean distance from a paper's topic to its own words. */
const TOPIC_WIDTH = 12;
const VOCABULARY = range(COMMON_WORDS + COMMUNITIES.length * WORDS_PER_COMMUNITY).map(wordOf);

export const below = (count: number, random: Random) => Math.floor(random() * count);

/** Draws positions by Zipf's law: the second half as often as the first, the third a third as often. */
export const zipfSampler = (count: number) => weightedSampler(range(count).map((rank) => 1 / (rank + 1)));

const drawCommonWord = zipfSampler(COMMON_WORDS);
const drawJournal = zipfSampler(JOURNAL_KINDS.length);

/** A small network has fewer topics, or a paper would soon have cited every earlier one that is like it. */
export function topicCountFor(paperCount: number): number {
  return clamp(Math.round(paperCount / 30), 100, WORDS_PER_COMMUNITY);
}

/**
 * A community's words lie on a ring, and a paper's topic is a point on it. Papers are the more alike the nearer
 * their topics are, which gives the content rule a whole range of similarities to pick from.
 */
export function madeUpText(community: number, topicCount: number, random: Random) {
  const topic = below(topicCount, random);
  const topicWord = () => {
    const distance = Math.round(TOPIC_WIDTH * Math.log(1 - random()) * (random() < 0.5 ? 1 : -1));
    const place = (topic + (distance % topicCount) + topicCount) % topicCount;
    return VOCABULARY[COMMON_WORDS + community * WORDS_PER_COMMUNITY + place];
  };
  const anyWord = () => (random() < COMMON_SHARE ? VOCABULARY[drawCommonWord(random)] : topicWord());
  const several = (least: number, most: number, draw: () => string) => {
    const count = least + below(most - least + 1, random);
    let text = draw();
    for (let drawn = 1; drawn < count; drawn++) text += ` ${draw()}`;
    return text;
  };
  return {
    title: capitalize(several(3, 8, topicWord)),
    abstract: several(3, 5, () => `${capitalize(several(6, 14, anyWord))}.`),
    journal: JOURNALS[community][drawJournal(random)],
  };
}

/** Such as "Frayed Bobbin of Kalumo". */
export function madeUpName(random: Random): string {
  const [finish, tool] = [FINISHES, TOOLS].map((words) => words[below(words.length, random)]);
  return `${finish} ${tool} of ${capitalize(wordOf(below(POSSIBLE_WORDS, random)))}`;
}
