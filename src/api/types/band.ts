import { ArgsType, Float, Int } from 'type-graphql';
import type { BandOptions } from '../../network/authors/hIndexBand';
import { SELF_CITATIONS, TimeStep } from './author';
import { enumType, field, optional, output } from './decorators';

const TimeAxis = enumType<BandOptions['axis']>('TimeAxis', 'How to line authors up.', {
  CALENDAR: 'By date.',
  CAREER: "By the time since each one's first paper, whose period is the first of year 1.",
});

@ArgsType()
export class BandArgs implements BandOptions {
  @field(() => TimeStep, 'One point a year or a month.', 'YEAR') step!: BandOptions['step'];
  @field(() => TimeAxis, 'Calendar years, or career years.', 'CALENDAR') axis!: BandOptions['axis'];
  @field(() => Boolean, SELF_CITATIONS, true) selfCitations!: boolean;
}

@output(
  "A group's h-indices at the end of one period. A percentile is the least h that so many do not exceed.",
)
export class HIndexBandPoint {
  @field(() => Int, 'The calendar year, or the career year from 1.') year!: number;
  @optional(() => Int, '1 to 12; null in a yearly series.') month?: number;
  @field(() => Int, 'The authors who had begun by then, or whose careers have lasted that long.')
  authorCount!: number;
  @field(() => Float, 'Their mean h-index.') mean!: number;
  @field(() => Int, 'The 10th percentile.') p10!: number;
  @field(() => Int, 'The 25th percentile.') p25!: number;
  @field(() => Int, 'The 50th percentile.') median!: number;
  @field(() => Int, 'The 75th percentile.') p75!: number;
  @field(() => Int, 'The 90th percentile.') p90!: number;
}
