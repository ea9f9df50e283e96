import type { PeriodUnit } from '../../network/distributions/citationAge';
import type { Network } from '../../network/network';
import type { Estimate } from '../../stats/estimate';
import type { Work } from '../../stats/work';
import type { AnnealingStep } from './anneal';
import { prepareModelCorpus, type Corpus, type LeftOut } from './corpus';
import { FIT_METHODS, type FitMethod } from './fitMethods';
import { measureModelNetwork, type Distributions, type NetworkMeasures } from './measures';
import type { Estimates } from './parameters';
import { contentSampleOf, type Rule } from './rules';
import { squaredError } from './squaredError';
import type { MeasureTwin } from './twinMeasurer';
import { warningsOf } from './warnings';

export interface ModelFit extends Record<Rule, Estimate> {
  method: FitMethod;
  /** μ, s and γ: the rules' own parameters, not the measures of the same names. */
  shape: { similarityMean: Estimate | null; similaritySd: Estimate | null; ageExponent: Estimate };
  squaredError: number;
  singleFeatureRatios: { topology: number; content: number | null; age: number };
  observed: NetworkMeasures;
  simulated: NetworkMeasures;
  distributions: { observed: Distributions; simulated: Distributions };
  trace: AnnealingStep[] | null;
  period: PeriodUnit;
  paperCount: number;
  linkCount: number;
  leftOut: LeftOut;
  /** The size of each seeded sample, or null where everything was used. */
  samples: { citingPapers: number | null; contentPapers: number | null; pathSources: number | null };
  warnings: string[];
}

/** Fits the three-feature model (Amancio, Oliveira and Costa 2012) to the selected papers. */
export async function fitModel(
  network: Network,
  selection: Int32Array,
  { seed, method = 'LIKELIHOOD' }: { seed: number; method?: FitMethod },
  work: Work,
): Promise<ModelFit> {
  const corpus = await work(prepareModelCorpus, { network, selection }, 0.15);
  const { bags } = corpus;
  const observing = work(measureModelNetwork, { corpus, seed }, 0.05);
  const [observed, { estimates, measureTwin, trace, sampledCitingPapers }] = await Promise.all([
    observing,
    FIT_METHODS[method]({ corpus, observing, seed }, work),
  ]);
  const { similarityMean, similaritySd, ageExponent, ...weights } = estimates;
  const twins = await measureTwins(corpus, estimates, measureTwin);

  const error = squaredError(observed.measures, twins.fitted.measures);
  const ratioOf = ({ measures }: { measures: NetworkMeasures }) =>
    (squaredError(observed.measures, measures) + Number.EPSILON) / (error + Number.EPSILON);
  const fit = {
    method,
    ...weights,
    shape: { similarityMean: bags && similarityMean, similaritySd: bags && similaritySd, ageExponent },
    squaredError: error,
    singleFeatureRatios: {
      topology: ratioOf(twins.topology),
      content: twins.content && ratioOf(twins.content),
      age: ratioOf(twins.age),
    },
    observed: observed.measures,
    simulated: twins.fitted.measures,
    distributions: { observed: observed.distributions, simulated: twins.fitted.distributions },
    trace,
    period: corpus.unit,
    paperCount: corpus.papers.length,
    linkCount: corpus.references.items.length,
    leftOut: corpus.leftOut,
    samples: {
      citingPapers: sampledCitingPapers,
      contentPapers: bags && contentSampleOf(corpus),
      pathSources: observed.sampledPathSources,
    },
  };
  return { ...fit, warnings: warningsOf(fit) };
}

/** The fitted twin and the three single-feature ones. */
async function measureTwins({ bags }: Corpus, estimates: Estimates, measureTwin: MeasureTwin) {
  const [fitted, topology, content, age] = await Promise.all([
    measureTwin({
      topology: estimates.topology.value,
      content: estimates.content.value,
      age: estimates.age.value,
    }),
    measureTwin({ topology: 1, content: 0, age: 0 }),
    bags && measureTwin({ topology: 0, content: 1, age: 0 }),
    measureTwin({ topology: 0, content: 0, age: 1 }),
  ]);
  return { fitted, topology, content, age };
}
