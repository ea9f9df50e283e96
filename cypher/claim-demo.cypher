// The lock comes before the test, so of two servers that start together, one claims it.
MATCH (root:Citeloom)
SET root.lock = true
REMOVE root.lock
WITH root WHERE root.demoMade IS NULL
SET root.demoMade = true
RETURN true AS claimed
