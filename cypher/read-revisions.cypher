MATCH (:Citeloom)-[:HOLDS]->(n:Network)
RETURN n.revision AS revision, n.state = 'RETIRED' AND timestamp() - coalesce(n.retiredAt, 0) > $grace AS leftover
