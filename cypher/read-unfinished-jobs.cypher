MATCH (j:Job {owner: $owner}) WHERE j.state IN ['QUEUED', 'RUNNING']
RETURN properties(j) AS value ORDER BY j.createdAt
