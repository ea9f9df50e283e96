import { ArgsType, Int } from 'type-graphql';
import type { HistoryOptions } from '../../network/authors/history';
import { enumType, field, optional, output } from './decorators';
import { PartialDateScalar } from './partialDate';

@output('An author within one network. Each co-author gets full credit for a paper.')
export class Author {
  @field(() => String, "The source's own identifier, or the name where it gave none.") key!: string;
  @field(() => String, 'The fullest spelling in the source.') name!: string;
  @field(() => Int, 'How many of their papers the network holds.') paperCount!: number;
  @field(() => Int, 'Links in this network to their papers, self-citations included.') citationCount!: number;
  @optional(() => Int, "The h-index from the source's own times-cited counts; null where it gave none.")
  reportedHIndex?: number;
  @field(
    () => Int,
    'The largest g, at most paperCount, whose g most cited papers have g² citations together.',
  )
  gIndex!: number;
  @field(() => Int, 'How many of their papers have 10 or more citations in this network.') i10Index!: number;
}

@output('Totals at the end of one period.')
export class HIndexPoint {
  @field(() => Int, 'The calendar year.') year!: number;
  @optional(() => Int, '1 to 12; null in a yearly series.') month?: number;
  @field(() => Int, 'The h-index by then.') hIndex!: number;
  @field(() => Int, 'Papers published by then.') paperCount!: number;
  @field(() => Int, 'Citations received by then.') citationCount!: number;
}

export const TimeStep = enumType('TimeStep', 'The length of a period.', {
  YEAR: 'Calendar years.',
  MONTH: 'Calendar months. A paper that has only a year counts from December.',
});

export const SELF_CITATIONS = 'False leaves out citations from papers of this same author.';

@ArgsType()
export class HistoryArgs implements HistoryOptions {
  @field(() => TimeStep, 'One point a year or a month.', 'YEAR') step!: HistoryOptions['step'];
  @optional(() => PartialDateScalar, 'Start with the period that holds this date. Changes no value.')
  from?: number;
  @optional(() => PartialDateScalar, 'End with the period that holds this date. Changes no value.')
  to?: number;
  @field(() => Boolean, SELF_CITATIONS, true) selfCitations!: boolean;
}
