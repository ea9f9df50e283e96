import { histogramOf } from '../stats/histogram';
import type { Day } from './dates';
import { listAt } from './lists';
import type { Network } from './network';

/** All that an author's history needs, in lists of integers. Months are written yyyymm. */
export interface Timeline {
  /** The month of each paper, ascending. */
  paperMonths: number[];
  /** The months in which citations arrived, ascending, and how many in each. */
  citationMonths: number[];
  citationsByMonth: number[];
  /** The days on which h became 1, 2, 3… */
  hReachedOn: Day[];
  /** The month of each self-citation, ascending. */
  selfCitationMonths: number[];
  hReachedOnWithoutSelf: Day[];
}

const monthOfDay = (day: Day) => Math.floor(day / 100);

export function timelineOf(network: Network, author: number): Timeline {
  const { days } = network.papers;
  const papers = listAt(network.papersOf, author);
  const own = new Set(papers);
  const all: Day[][] = [];
  const byOthers: Day[][] = [];
  const citationMonths: number[] = [];
  const selfCitationMonths: number[] = [];
  for (const paper of papers) {
    const [cited, citedByOthers]: Day[][] = [[], []];
    for (const citing of listAt(network.citedBy, paper)) {
      // A link counts from the later of its papers, and papers are numbered in time order.
      const day = days[Math.max(citing, paper)];
      cited.push(day);
      citationMonths.push(monthOfDay(day));
      if (own.has(citing)) selfCitationMonths.push(monthOfDay(day));
      else citedByOthers.push(day);
    }
    all.push(cited);
    byOthers.push(citedByOthers);
  }
  const monthly = histogramOf(citationMonths);
  return {
    paperMonths: Array.from(papers, (paper) => monthOfDay(days[paper])),
    citationMonths: monthly.values,
    citationsByMonth: monthly.counts,
    hReachedOn: hSteps(all),
    selfCitationMonths: selfCitationMonths.sort((a, b) => a - b),
    hReachedOnWithoutSelf: hSteps(byOthers),
  };
}

/** h is reached when the h-th paper gets its h-th citation. Takes each paper's citation days, ascending. */
function hSteps(citationDays: Day[][]): Day[] {
  const steps: Day[] = [];
  for (let h = 1, papers = citationDays; ; h++) {
    papers = papers.filter((days) => days.length >= h);
    if (papers.length < h) return steps;
    steps.push(papers.map((days) => days[h - 1]).sort((a, b) => a - b)[h - 1]);
  }
}
