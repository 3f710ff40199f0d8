# Alert rules for the metrics of GET /api/admin/metrics, scraped from every node as the job "seckill".
# docs/monitoring.md has the scrape configuration.
groups:
  - name: seckill
    rules:
      - alert: SeckillNodeDown
        expr: up{job="seckill"} == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} does not answer, or refuses the API key"

      - alert: SeckillRedisDown
        expr: seckill_service_up{service="redis"} == 0
        for: 15s
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot reach Redis and refuses purchases"

      - alert: SeckillServiceDown
        expr: seckill_service_up{service!="redis"} == 0
        for: 30s
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot reach {{ $labels.service }}; purchases queue up until the backlog is full"

      - alert: SeckillTrouble
        expr: max by (kind) (seckill_troubles) > 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "Seckill reports {{ $labels.kind }}; docs/monitoring.md says what that means"

      - alert: SeckillBooksUnbalanced
        expr: max(seckill_unbalanced_sales) > 0
        for: 3m
        labels:
          severity: critical
        annotations:
          summary: "A sale's books do not balance; seckill audit names it and says why"

      - alert: SeckillNoWorker
        expr: sum(seckill_worker_up) == 0
        for: 30s
        labels:
          severity: critical
        annotations:
          summary: "No node is storing orders"

      - alert: SeckillOrdersStuck
        expr: max(seckill_queue_lag_seconds) > 10
        for: 30s
        labels:
          severity: critical
        annotations:
          summary: "Shoppers have waited {{ $value | humanizeDuration }} for their orders"

      - alert: SeckillErrors
        expr: sum by (instance) (increase(seckill_requests_total{outcome="failed"}[5m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has answered with 500; its log has the cause"

      - alert: SeckillShedding
        expr: sum(rate(seckill_requests_total{outcome="unavailable"}[2m])) / sum(rate(seckill_requests_total[2m])) > 0.05
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests get a 503"

      - alert: SeckillSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(seckill_request_duration_seconds_bucket[2m]))) > 1
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "One request in a hundred takes over a second"

      - alert: SeckillEventLoopLate
        expr: seckill_event_loop_lag_seconds > 0.25
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} is short of CPU"

      - alert: SeckillHeapFull
        expr: sum by (instance) (jvm_memory_used_bytes{job="seckill", area="heap"}) / sum by (instance) (jvm_memory_max_bytes{job="seckill", area="heap"} > 0) > 0.9
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has used nine tenths of its heap"

      - alert: SeckillFilesRunningOut
        expr: process_files_open_files{job="seckill"} / process_files_max_files{job="seckill"} > 0.8
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} will soon be unable to accept connections"

      - alert: SeckillRedisNotDurable
        expr: max(seckill_redis_persistence{mode=~"none|delayed"}) == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "A crash of Redis can lose accepted purchases; set appendonly yes and appendfsync always"

      - alert: SeckillClockOff
        expr: abs(seckill_clock_offset_seconds) > 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The clocks of {{ $labels.instance }} and MySQL differ by over a second"
