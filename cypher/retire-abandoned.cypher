// The state is tested again under the lock, since the job may have published the revision meanwhile.
MATCH (:Citeloom)-[:HOLDS]->(n:Network {state: 'WRITING'})
WHERE NOT EXISTS { (:CiteloomJob {state: 'RUNNING', run: n.run}) }
SET n.lock = true
REMOVE n.lock
WITH n WHERE n.state = 'WRITING'
SET n.state = 'RETIRED', n.retiredAt = timestamp()
