// A revision is left over when it was replaced or deleted, or when no running job is writing it.
MATCH (:Citeloom)-[:HOLDS]->(n:Network)
WHERE n.state = 'RETIRED'
   OR n.state = 'WRITING' AND NOT EXISTS { (:Job {id: n.job, state: 'RUNNING', writing: n.revision}) }
SET n.state = 'RETIRED'
RETURN n.revision AS revision
