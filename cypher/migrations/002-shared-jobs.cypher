// A label of their own tells our jobs from someone else's Job nodes.
MATCH (j:Job) WHERE j.kind ENDS WITH 'Job' AND j.owner IS NOT NULL AND j.crashes IS NOT NULL AND j.input IS NOT NULL
SET j:CiteloomJob, j.run = coalesce(j.run, '');
DROP INDEX citeloom_job IF EXISTS;
CREATE INDEX citeloom_job_id IF NOT EXISTS FOR (j:CiteloomJob) ON (j.id);
CREATE INDEX citeloom_job_state IF NOT EXISTS FOR (j:CiteloomJob) ON (j.state);
MATCH (root:Citeloom)
SET root.instance = coalesce(root.instance, randomUUID());
CALL db.awaitIndexes(600);
