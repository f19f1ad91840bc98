# Alert rules for Prometheus, which must scrape each server under the job name "takeback". Name this file in rule_files.
groups:
  - name: takeback
    rules:
      - alert: TakebackDown
        expr: up{job="takeback"} == 0 or absent(up{job="takeback"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: A server does not answer Prometheus, or none is found.
          description: It has stopped or hangs, or its metrics need ADMIN_TOKEN. Read the end of its log.

      - alert: TakebackRestarting
        expr: changes(process_start_time_seconds{job="takeback"}[15m]) >= 3
        labels: { severity: critical }
        annotations:
          summary: A server has started three times in 15 minutes.
          description: A game's code may hang or crash it, or it runs out of memory. Read its log before each start.

      - alert: TakebackNotReady
        expr: takeback_ready == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: A server fails its check "{{ $labels.check }}".
          description: It cannot seat players. Its log says what is wrong with the store, Redis or its lease.

      - alert: TakebackWritesFailing
        expr: sum without (result) (increase(takeback_write_seconds_count{result=~"failed|unknown"}[2m])) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: Writes to the store keep failing.
          description: Players' moves are refused. See whether the disk is full, or Postgres is down or read-only.

      - alert: TakebackWritesSlow
        expr: histogram_quantile(0.9, sum without (result) (rate(takeback_write_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One write in ten takes more than 250 ms.
          description: Every move waits for its write. Unless the server is also overloaded, the disk or Postgres is the limit.

      - alert: TakebackOverloaded
        expr: avg_over_time(takeback_overloaded[10m]) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A server is overloaded for more than a quarter of the time.
          description: It refuses new matches, so that running ones go on. Add nodes, or find the costly match in its log.

      - alert: TakebackLeaseLost
        expr: increase(takeback_leases_lost_total[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: A node has lost its lease.
          description: Its players had to reconnect. It was paused, or could not reach Postgres for some seconds.

      - alert: TakebackMatchUnloadable
        expr: increase(takeback_unloadable_total[1h]) > 0
        labels: { severity: warning }
        annotations:
          summary: A match cannot be loaded ({{ $labels.reason }}).
          description: The log names it. If it is damaged, run takeback store check. If it was set aside, mend the game and restore it.

      - alert: TakebackRequestsFailing
        expr: sum without (code) (rate(takeback_http_refusals_total{code=~"fault|unavailable|server-full"}[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: More than six requests a minute are refused through no fault of the client.
          description: takeback_http_refusals_total gives the code. For server-full, add nodes or raise MAX_OPEN_MATCHES.

      - alert: TakebackStoreGrowing
        expr: takeback_store_bytes > 1e9 and takeback_store_bytes > 1.5 * takeback_store_bytes offset 1d
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The store is over 1 GB, and has grown by half in a day.
          description: See that the disk has room. Shorter KEEP_ times make the store smaller.

      - alert: TakebackResultsLate
        expr: takeback_results_oldest_seconds > 3600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A match's result has waited over an hour for the {{ $labels.destination }}.
          description: GET /admin/results gives the reason. Once the receiver works, POST /admin/results/retry sends all that waits.

      - alert: TakebackResultsFailed
        expr: takeback_results_failed > 0
        labels: { severity: critical }
        annotations:
          summary: Results for the {{ $labels.destination }} will not be tried again.
          description: They are kept. List them with GET /admin/results?status=failed, and then retry or discard them.
