import { mean } from 'simple-statistics';
import { growTwin } from '../../../src/models/threeFeature/growTwin';
import * as steps from '../../../src/models/threeFeature/steps';
import { randomStream } from '../../../src/stats/random';
import { inlineWork } from '../../support/inlineWork';
import { describeWithSharedData } from '../../support/shared';
import { everyPaper, ieeeVis, PLANTED } from './networks';

// Real abstracts have few very similar pairs, which is where a sample differs most from the whole.
describeWithSharedData('twins of IEEE VIS whose content rule sees a tenth of the papers', () => {
  test('give back the planted mean similarity', async () => {
    const network = ieeeVis();
    const corpus = steps.prepareModelCorpus({ network, selection: everyPaper(network) });
    const input = { corpus, citing: corpus.citing, shape: PLANTED, sampleSize: 250 };
    const binCounts = await inlineWork(steps.countSimilarityBins, input);
    const refit = async (seed) => {
      const candidates = await inlineWork(steps.drawContentCandidates, { ...input, seed });
      const recipe = { weights: PLANTED, ageExponent: PLANTED.ageExponent, candidates };
      const twin = { ...corpus, references: growTwin(corpus, recipe, randomStream(seed)) };
      return steps.maximiseModelLikelihood({ ...input, corpus: twin, binCounts, observed: PLANTED });
    };
    const fits = await Promise.all([1, 2, 3, 4].map(refit));
    const bias = mean(fits.map((fit) => fit.similarityMean.value)) - PLANTED.similarityMean;
    expect(Math.abs(bias)).toBeLessThan(0.01);
  });
});
