MATCH (j:CiteloomJob) WHERE j.id IN $ids
RETURN properties(j) AS value
