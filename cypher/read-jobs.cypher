MATCH (j:CiteloomJob) WHERE j.id IN $ids
RETURN j {.*, silentFor: timestamp() - j.savedAt} AS value
