MATCH (root:Citeloom) WHERE root.demoMade IS NULL
SET root.demoMade = true
RETURN true AS claimed
