export { authorCountColumn, citationColumn } from '../../network/querying/countColumns';
export { indexLabels, labelsContaining } from '../../network/querying/labels';
export { groupPapers, indexGroups } from '../../network/querying/paperGroups';
export { attributeNumbers } from './attributeNumbers';
