groups:
  - name: porthole
    rules:
      - alert: PortholeOperatorDown
        expr: (sum(up{job="porthole-operator"}) or vector(0)) < 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No operator answers. Running browsers go on, but none starts, wakes or expires.
      - alert: PortholeGatewayDown
        expr: (sum(up{job="porthole-gateway"}) or vector(0)) < 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No gateway answers, so clients cannot reach their sessions.
      - alert: PortholeGatewayErrors
        expr: >-
          sum(rate(porthole_gateway_requests_total{status="5xx"}[5m]))
          / sum(rate(porthole_gateway_requests_total[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than 5% of the gateway's answers are server errors.
      - alert: PortholeSessionsFailed
        expr: max(porthole_sessions{phase="failed"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Sessions wait for someone to mend something. kubectl get bs -A shows why.
      - alert: PortholeSlowStarts
        expr: histogram_quantile(0.9, sum by (le) (rate(porthole_session_time_to_ready_seconds_bucket[15m]))) > 60
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One session in ten takes over a minute to become ready.
      - alert: PortholePodsLost
        expr: sum(increase(porthole_session_pods_lost_total[15m])) > 5
        labels: {severity: warning}
        annotations:
          summary: Sessions keep losing their pods. Look for evictions and failing nodes.
      # A scrape that adds the operator's own namespace moves the pool's to exported_namespace.
      - alert: PortholePoolMisses
        expr: >-
          sum by (namespace, exported_namespace, pool) (rate(porthole_pool_claims_seconds_count{result="hit"}[15m]))
          / sum by (namespace, exported_namespace, pool) (rate(porthole_pool_claims_seconds_count[15m])) < 0.5
        for: 15m
        labels: {severity: info}
        annotations:
          summary: Most sessions of pool {{ or $labels.exported_namespace $labels.namespace }}/{{ $labels.pool }} start cold. Raise its size.
      - alert: PortholeBrowserCrashing
        expr: sum by (namespace, pod) (increase(porthole_agent_browser_restarts_total[15m])) > 3
        labels: {severity: warning}
        annotations:
          summary: Chromium keeps dying in pod {{ $labels.namespace }}/{{ $labels.pod }}. It may need more memory.
      - alert: PortholeHeapNearlyFull
        expr: >-
          sum by (pod) (jvm_memory_used_bytes{job=~"porthole-(operator|gateway)", id="Tenured Gen"})
          / sum by (pod) (jvm_memory_max_bytes{job=~"porthole-(operator|gateway)", id="Tenured Gen"}) > 0.9
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Pod {{ $labels.pod }} is close to its heap's limit. Raise its memory limit.
