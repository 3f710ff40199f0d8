#!lua
-- Fails wherever a purchase would: on a Redis that is loading, read-only, full or cannot write its log. It writes nothing.
-- KEYS    any key, by which a Cluster picks a master
return redis.call('EXISTS', KEYS[1])
