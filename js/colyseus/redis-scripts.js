// The Lua that Redis runs, each script atomically. All times are Redis's own, in ms, so hosts' clocks need not agree.
//
// KEYS[1] is the pulse, a hash that every call touches. A gap in it means that Redis was away or was emptied, so that
// owners could not renew: nothing is then taken over until they have had the time to.
// KEYS[2] is a room's record, a hash:
//   owner, address, expires   the lease: a token that is never used twice, and where its holder is. None once released
//   serial                    of the owner's latest write, so that one delayed on an old connection is ignored
//   secret                    from which the seats' keys of verified players are derived
//   tick, changes, level, state   the checkpoint
// The record outlasts its match, so that a former owner which wakes up finds that it is not the owner.

export const RENEWAL_MS = 500; // which is also the most play that a killed host loses
export const LEASE_MS = 2000; // four renewals; with a client's rejoin it must stay well under 5 s
export const RECORD_MS = 300_000; // time enough to restart a lone host

const PRELUDE = `
  local time = redis.call("TIME")
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  if now - (redis.call("HGET", KEYS[1], "last") or 0) > ${LEASE_MS - RENEWAL_MS} then
    redis.call("HSET", KEYS[1], "settled", now + ${LEASE_MS - RENEWAL_MS})
  end
  redis.call("HSET", KEYS[1], "last", now)
  redis.call("PEXPIRE", KEYS[1], ${RECORD_MS})
  local record = KEYS[2]`;

/** Arguments: token, own address, the address that the client missed, a secret for a new match. */
const claim = `${PRELUDE}
  local token, own, missed, secret = unpack(ARGV)
  local owner, address, expires = unpack(redis.call("HMGET", record, "owner", "address", "expires"))
  if owner and address ~= own and address ~= missed then return { "elsewhere", address } end
  if owner and tonumber(expires) > now then return { "held", address, expires } end
  local released = not owner and redis.call("EXISTS", record) == 1
  if not released and now < tonumber(redis.call("HGET", KEYS[1], "settled")) then return { "unsettled" } end
  redis.call("HSET", record, "owner", token, "address", own, "expires", now + ${LEASE_MS}, "serial", 0)
  redis.call("HSETNX", record, "secret", secret)
  redis.call("PEXPIRE", record, ${RECORD_MS})
  return { "claimed", unpack(redis.call("HMGET", record, "secret", "tick", "changes", "level", "state")) }`;

/** Arguments: token, own address, serial, secret, "renew", "release" or "end", then any checkpoint. */
const write = `${PRELUDE}
  local token, own, serial, secret, action, tick, changes, state, level = unpack(ARGV)
  local owner, latest, stored = unpack(redis.call("HMGET", record, "owner", "serial", "changes"))
  if owner ~= token and redis.call("EXISTS", record) == 1 then return "lost" end
  if tonumber(serial) <= tonumber(latest or 0) then return "written" end
  redis.call("HSET", record, "owner", token, "address", own, "expires", now + ${LEASE_MS}, "serial", serial,
    "secret", secret)
  redis.call("PEXPIRE", record, ${RECORD_MS})
  if state and not level and stored ~= changes then return "no level" end
  if level then redis.call("HSET", record, "level", level) end
  if state then redis.call("HSET", record, "tick", tick, "changes", changes, "state", state) end
  if action ~= "renew" then redis.call("HDEL", record, "owner", "address") end
  if action == "end" then redis.call("HDEL", record, "secret", "tick", "changes", "level", "state") end
  return "written"`;

export const SCRIPTS = {
  skuaPulse: { lua: PRELUDE, numberOfKeys: 1 },
  skuaClaim: { lua: claim, numberOfKeys: 2 },
  skuaWrite: { lua: write, numberOfKeys: 2 },
};
