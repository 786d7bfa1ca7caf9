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
      - alert: PortholeWritesFailing
        expr: sum(rate(porthole_api_write_failures_total[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The API server keeps failing the operator's writes. Look for an admission webhook that is down.
      # A scrape that adds the operator's own namespace moves the session's to exported_namespace.
      - alert: PortholeSessionsFailed
        expr: >-
          max by (namespace, reason) (label_replace(
            porthole_sessions_troubled{reason=~"AgentUnreachable|AssignmentRefused|BrowserFailed|ContainerFailed|ImagePullFailed|PodLost|PodStuck|RouteNotAccepted|SandboxUnavailable"},
            "namespace", "$1", "exported_namespace", "(.+)")) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Sessions in {{ $labels.namespace }} cannot run, with reason {{ $labels.reason }}. kubectl describe bs shows why.
      - alert: PortholeSessionsMisconfigured
        expr: >-
          max by (namespace, reason) (label_replace(
            porthole_sessions_troubled{reason=~"ContextNotFound|CredentialMalformed|CredentialMissing|InvalidSpec|LoginsUnreadable|NameTaken|NotAllowed|OutOfMemory|PoolNotFound|ProxyCredentialsMissing|Rejected|Unschedulable"},
            "namespace", "$1", "exported_namespace", "(.+)")) > 0
        for: 15m
        labels: {severity: info, audience: team}
        annotations:
          summary: Sessions in {{ $labels.namespace }} wait for their authors, with reason {{ $labels.reason }}.
      - alert: PortholeQuotaFull
        expr: >-
          max by (namespace, reason) (label_replace(
            porthole_sessions_troubled{reason="QuotaExceeded"},
            "namespace", "$1", "exported_namespace", "(.+)")) > 0
        for: 10m
        labels: {severity: warning, audience: team}
        annotations:
          summary: Sessions in {{ $labels.namespace }} wait for room in its ResourceQuota.
      - alert: PortholeHandoffWaiting
        expr: >-
          max by (namespace, reason) (label_replace(
            porthole_sessions_troubled{reason="HumanNeeded"},
            "namespace", "$1", "exported_namespace", "(.+)")) > 0
        for: 5m
        labels: {severity: warning, audience: team}
        annotations:
          summary: An agent in {{ $labels.namespace }} waits for a person. The overview has the link.
      - alert: PortholeLoginsNotSaved
        expr: >-
          max by (namespace, reason) (label_replace(
            porthole_sessions_troubled{reason="SaveFailed"},
            "namespace", "$1", "exported_namespace", "(.+)")) > 0
        for: 5m
        labels: {severity: warning, audience: team}
        annotations:
          summary: A session in {{ $labels.namespace }} cannot save its logins. Its condition LoginStateSaved says why.
      - alert: PortholeArchiveFailing
        expr: sum(rate(porthole_archive_failures_total[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Sessions cannot be archived. Their condition Archived says why.
      - alert: PortholeWebhookFailing
        expr: sum(rate(porthole_webhook_failures_total[5m])) > 0
        for: 10m
        labels: {severity: info}
        annotations:
          summary: A webhook does not take its notifications. The condition Notified of a session or a context says why.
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
