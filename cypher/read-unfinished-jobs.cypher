MATCH (j:CiteloomJob) WHERE j.state IN ['QUEUED', 'RUNNING']
RETURN j {.id, .state, .owner, .target, .uploads} AS value ORDER BY j.createdAt
