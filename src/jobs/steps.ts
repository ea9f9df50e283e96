// Everything that can run on a worker thread, found by its function's name.
export { importFiles } from '../import/importFiles';
export * from '../models/threeFeature/simulate/steps';
export * from '../models/threeFeature/steps';
export { simulateVisibilityNetwork } from '../models/visibility/visibilityNetwork';
export { rankAuthors, rankPapers } from '../network/rankings';
export { indexWords } from '../network/wordIndex';
export * from '../stats/regression/steps';
export { readNetwork, writeNetwork } from './databaseSteps';
export { networkDataset, tableDataset } from './kinds/regressionData';
