export { authorCountColumn, citationColumn } from '../network/countColumns';
export { indexLabels, labelsContaining } from '../network/labels';
export { groupPapers, indexGroups } from '../network/paperGroups';
export { attributeNumbers } from './attributeNumbers';
