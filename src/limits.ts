/** What the server refuses to go past. docs/running.md lists these. */
export const LIMITS = {
  fileBytes: 2 ** 31,
  /** All uploads that one server keeps at a time. */
  uploadedBytes: 20 * 2 ** 30,
  requestBytes: 2 ** 20,
  pageSize: 1000,
  waitSeconds: 300,
  nameLength: 100,
  /** Neo4j can't index a key of more than about 8,000 bytes. */
  keyLength: 1000,
  queuedJobs: 1000,
};
