MATCH (j:Job) WHERE j.id IN $ids AND j.owner IS NOT NULL
RETURN properties(j) AS value
