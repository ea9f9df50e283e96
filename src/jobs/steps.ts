// Everything that can run on a worker thread, found by its function's name.
export { importFiles } from '../import/importFiles';
export * from '../models/threeFeature/simulate/steps';
export * from '../models/threeFeature/steps';
export { estimateVisibility } from '../models/visibility/estimateVisibility';
export { averageVisibilityRuns } from '../models/visibility/experiment';
export { simulateVisibilityNetwork } from '../models/visibility/visibilityNetwork';
export { hIndexBand } from '../network/hIndexBand';
export { findLikelyDuplicates } from '../network/likelyDuplicates';
export * from '../network/linkDistributions';
export { rankAuthors, rankPapers } from '../network/rankings';
export { indexWords } from '../network/wordIndex';
export { countWorsePowerLawFits } from '../stats/powerLawBootstrap';
export * from '../stats/regression/steps';
export { fitStudyReplicate } from '../stats/regressionStudy/fitReplicate';
export * from './databaseSteps';
export { listVariables, networkDataset, tableDataset } from './kinds/regression/data';
export * from './kinds/regression/groups';
