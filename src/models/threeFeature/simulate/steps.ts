export { makeUpPapers } from './madeUpPapers';
export { observeRuleShape, rewireNetwork } from './rewire';
export { cutSubnetwork } from './subnetwork';
