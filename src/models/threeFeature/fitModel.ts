import type { PeriodUnit } from '../../network/citationAge';
import type { Network } from '../../network/network';
import type { Work } from '../../stats/work';
import { countSimilarityBins } from './binCounts';
import { sampleCitingPapers } from './citingSample';
import { drawContentCandidates } from './contentCandidates';
import { prepareModelCorpus, type Corpus, type LeftOut } from './corpus';
import { inPieces } from './inPieces';
import { maximiseModelLikelihood, type Estimate, type Estimates } from './maximiseLikelihood';
import { measureModelNetwork, type Distributions, type NetworkMeasures } from './measures';
import { CONTENT_SAMPLE_SIZE, type Rule, type Weights } from './rules';
import { squaredError } from './squaredError';
import { warningsOf } from './warnings';

export interface ModelFit extends Record<Rule, Estimate> {
  /** μ, s and γ: the rules' own parameters, not the measures of the same names. */
  shape: { similarityMean: Estimate | null; similaritySd: Estimate | null; ageExponent: Estimate };
  squaredError: number;
  singleFeatureRatios: { topology: number; content: number | null; age: number };
  observed: NetworkMeasures;
  simulated: NetworkMeasures;
  distributions: { observed: Distributions; simulated: Distributions };
  period: PeriodUnit;
  paperCount: number;
  linkCount: number;
  leftOut: LeftOut;
  /** The size of each seeded sample, or null where everything was used. */
  samples: { citingPapers: number | null; contentPapers: number | null; pathSources: number | null };
  warnings: string[];
}

/** Parts of the job's progress. Five networks are measured: the real one, its twin and one for each rule. */
const SHARES = { corpus: 0.15, binCounts: 0.2, likelihood: 0.15, candidates: 0.25, measurement: 0.05 };

/** Fits the three-feature model (Amancio, Oliveira and Costa 2012) to the selected papers by maximum likelihood. */
export async function fitModel(
  network: Network,
  selection: Int32Array,
  { seed }: { seed: number },
  work: Work,
): Promise<ModelFit> {
  const corpus = await work(prepareModelCorpus, { network, selection }, SHARES.corpus);
  const { bags } = corpus;
  const skipped = bags ? 0 : SHARES.binCounts + SHARES.candidates + SHARES.measurement;
  const citing = await work(sampleCitingPapers, { corpus, seed }, 0);
  const [observed, binCounts] = await Promise.all([
    work(measureModelNetwork, { corpus, seed }, SHARES.measurement),
    bags && inPieces(work, countSimilarityBins, { corpus, citing }, SHARES.binCounts),
  ]);
  const { similarityMean, similaritySd, ageExponent, ...weights } = await work(
    maximiseModelLikelihood,
    { corpus, citing, binCounts, observed: observed.measures },
    SHARES.likelihood + skipped,
  );
  const twins = await measureTwins(
    corpus,
    { similarityMean, similaritySd, ageExponent, ...weights },
    seed,
    work,
  );

  const error = squaredError(observed.measures, twins.fitted.measures);
  const ratioOf = ({ measures }: { measures: NetworkMeasures }) =>
    (squaredError(observed.measures, measures) + Number.EPSILON) / (error + Number.EPSILON);
  const fit = {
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
    period: corpus.unit,
    paperCount: corpus.papers.length,
    linkCount: corpus.references.items.length,
    leftOut: corpus.leftOut,
    samples: {
      citingPapers: citing.length < corpus.citing.length ? citing.length : null,
      contentPapers: bags && corpus.earlierCounts.at(-1)! > CONTENT_SAMPLE_SIZE ? CONTENT_SAMPLE_SIZE : null,
      pathSources: observed.sampledPathSources,
    },
  };
  return { ...fit, warnings: warningsOf(fit) };
}

/** The fitted twin and the three single-feature ones, which differ in nothing but their weights. */
async function measureTwins(corpus: Corpus, estimates: Estimates, seed: number, work: Work) {
  const { bags, citing } = corpus;
  const shape = {
    similarityMean: estimates.similarityMean.value,
    similaritySd: estimates.similaritySd.value,
  };
  const candidates =
    bags && (await inPieces(work, drawContentCandidates, { corpus, citing, shape, seed }, SHARES.candidates));
  const measureTwin = (weights: Weights) => {
    const twin = { weights, ageExponent: estimates.ageExponent.value, candidates };
    return work(measureModelNetwork, { corpus, twin, seed }, SHARES.measurement);
  };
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
