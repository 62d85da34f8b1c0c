# Settings shared by the sites in ../sites. A site file overrides them, key by key.
# No provider is named here, so a new site file with only `start` runs with no keys.

fetch:
  batch_size: 2 # per host: at most this many requests in flight,
  delay: 1s     # and at most batch_size requests started within this time
  timeout: 30s

retries: [5m, 30m, 2h, 2h, 2h]

chunk:
  size: 1000
  overlap: 100
