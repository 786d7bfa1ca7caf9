# For promtool test rules. Each case has series that must not fire, or a time before the alert's, beside those that must.
rule_files: [../../../../helm/porthole/files/alerts.yaml]
tests:
  - name: an operator that does not answer, and a gateway with no pod left
    interval: 1m
    input_series:
      - {series: 'up{job="porthole-operator"}', values: 1x9 0x20}
      - {series: 'up{job="porthole-gateway"}', values: 1x9 stale}
    alert_rule_test:
      - {alertname: PortholeGatewayDown, eval_time: 11m}
      - alertname: PortholeGatewayDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No gateway answers, so clients cannot reach their sessions."}
      - {alertname: PortholeOperatorDown, eval_time: 14m}
      - alertname: PortholeOperatorDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No operator answers. Running browsers go on, but none starts, wakes or expires."}

  - name: server errors that rise from 2% to 10%
    interval: 1m
    input_series:
      - {series: 'porthole_gateway_requests_total{status="2xx"}', values: 0+90x40}
      - {series: 'porthole_gateway_requests_total{status="5xx"}', values: 0+2x20 50+10x19}
    alert_rule_test:
      - {alertname: PortholeGatewayErrors, eval_time: 20m}
      - alertname: PortholeGatewayErrors
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "More than 5% of the gateway's answers are server errors."}

  - name: writes that begin to fail
    interval: 1m
    input_series:
      - {series: porthole_api_write_failures_total, values: 0x19 1+2x20}
    alert_rule_test:
      - {alertname: PortholeWritesFailing, eval_time: 29m}
      - alertname: PortholeWritesFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "The API server keeps failing the operator's writes. Look for an admission webhook that is down."}

  - name: a store and a webhook that begin to fail
    interval: 1m
    input_series:
      - {series: porthole_archive_failures_total, values: 0x19 1+2x20}
      - {series: porthole_webhook_failures_total, values: 0x19 1+2x20}
    alert_rule_test:
      - {alertname: PortholeArchiveFailing, eval_time: 29m}
      - alertname: PortholeArchiveFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Sessions cannot be archived. Their condition Archived says why."}
      - {alertname: PortholeWebhookFailing, eval_time: 29m}
      - alertname: PortholeWebhookFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations: {summary: "A webhook does not take its notifications. The condition Notified of a session or a context says why."}

  - name: each trouble of a team fires its own alert alone, in the team's namespace
    interval: 1m
    input_series:
      - {series: 'porthole_sessions_troubled{namespace="porthole-system", exported_namespace="shop", reason="PodLost"}', values: 1x20}
      - {series: 'porthole_sessions_troubled{namespace="shop", reason="InvalidSpec"}', values: 1x20}
      - {series: 'porthole_sessions_troubled{namespace="porthole-system", exported_namespace="shop", reason="QuotaExceeded"}', values: 1x20}
      - {series: 'porthole_sessions_troubled{namespace="shop", reason="HumanNeeded"}', values: 1x20}
      - {series: 'porthole_sessions_troubled{namespace="porthole-system", exported_namespace="shop", reason="SaveFailed"}', values: 1x20}
    alert_rule_test:
      - {alertname: PortholeSessionsFailed, eval_time: 14m}
      - alertname: PortholeSessionsFailed
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, reason: PodLost}
            exp_annotations: {summary: "Sessions in shop cannot run, with reason PodLost. kubectl describe bs shows why."}
      - {alertname: PortholeSessionsMisconfigured, eval_time: 14m}
      - alertname: PortholeSessionsMisconfigured
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: info, audience: team, namespace: shop, reason: InvalidSpec}
            exp_annotations: {summary: "Sessions in shop wait for their authors, with reason InvalidSpec."}
      - {alertname: PortholeQuotaFull, eval_time: 9m}
      - alertname: PortholeQuotaFull
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, audience: team, namespace: shop, reason: QuotaExceeded}
            exp_annotations: {summary: "Sessions in shop wait for room in its ResourceQuota."}
      - {alertname: PortholeHandoffWaiting, eval_time: 4m}
      - alertname: PortholeHandoffWaiting
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, audience: team, namespace: shop, reason: HumanNeeded}
            exp_annotations: {summary: "An agent in shop waits for a person. The overview has the link."}
      - {alertname: PortholeLoginsNotSaved, eval_time: 4m}
      - alertname: PortholeLoginsNotSaved
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, audience: team, namespace: shop, reason: SaveFailed}
            exp_annotations: {summary: "A session in shop cannot save its logins. Its condition LoginStateSaved says why."}

  - name: half of the starts come to take over a minute
    interval: 1m
    input_series:
      - {series: 'porthole_session_time_to_ready_seconds_bucket{le="60.0"}', values: 0+10x20 205+5x29}
      - {series: 'porthole_session_time_to_ready_seconds_bucket{le="120.0"}', values: 0+10x50}
      - {series: 'porthole_session_time_to_ready_seconds_bucket{le="+Inf"}', values: 0+10x50}
    alert_rule_test:
      - {alertname: PortholeSlowStarts, eval_time: 20m}
      - alertname: PortholeSlowStarts
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: One session in ten takes over a minute to become ready.}

  - name: lost pods, and a Chromium that keeps dying beside one that died once
    interval: 1m
    input_series:
      - {series: porthole_session_pods_lost_total, values: 0x15 2x15 12x5}
      - {series: 'porthole_agent_browser_restarts_total{namespace="shop", pod="a"}', values: 0+1x35}
      - {series: 'porthole_agent_browser_restarts_total{namespace="lab", pod="a"}', values: 0x30 1x5}
    alert_rule_test:
      - {alertname: PortholePodsLost, eval_time: 20m}
      - alertname: PortholePodsLost
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Sessions keep losing their pods. Look for evictions and failing nodes.}
      - alertname: PortholeBrowserCrashing
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, pod: a}
            exp_annotations: {summary: Chromium keeps dying in pod shop/a. It may need more memory.}

  - name: a pool that misses is not hidden by a busy one of its name
    interval: 1m
    input_series:
      - {series: 'porthole_pool_claims_seconds_count{namespace="shop", pool="ci", result="hit"}', values: 0x20}
      - {series: 'porthole_pool_claims_seconds_count{namespace="shop", pool="ci", result="miss"}', values: 0+1x20}
      - {series: 'porthole_pool_claims_seconds_count{namespace="lab", pool="ci", result="hit"}', values: 0+50x20}
    alert_rule_test:
      - alertname: PortholePoolMisses
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: info, namespace: shop, pool: ci}
            exp_annotations: {summary: Most sessions of pool shop/ci start cold. Raise its size.}

  - name: nor with the labels that a ServiceMonitor gives
    interval: 1m
    input_series:
      - series: porthole_pool_claims_seconds_count{namespace="system", exported_namespace="shop", pool="ci", result="hit"}
        values: 0x20
      - series: porthole_pool_claims_seconds_count{namespace="system", exported_namespace="shop", pool="ci", result="miss"}
        values: 0+1x20
      - series: porthole_pool_claims_seconds_count{namespace="system", exported_namespace="lab", pool="ci", result="hit"}
        values: 0+50x20
    alert_rule_test:
      - alertname: PortholePoolMisses
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: info, namespace: system, exported_namespace: shop, pool: ci}
            exp_annotations: {summary: Most sessions of pool shop/ci start cold. Raise its size.}

  - name: a full old generation, of a gateway and not of a browser's agent
    interval: 1m
    input_series:
      - {series: 'jvm_memory_used_bytes{job="porthole-gateway", pod="g", id="Tenured Gen"}', values: 95x30}
      - {series: 'jvm_memory_max_bytes{job="porthole-gateway", pod="g", id="Tenured Gen"}', values: 100x30}
      - {series: 'jvm_memory_used_bytes{job="porthole-browser", pod="b", id="Tenured Gen"}', values: 95x30}
      - {series: 'jvm_memory_max_bytes{job="porthole-browser", pod="b", id="Tenured Gen"}', values: 100x30}
    alert_rule_test:
      - {alertname: PortholeHeapNearlyFull, eval_time: 29m}
      - alertname: PortholeHeapNearlyFull
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, pod: g}
            exp_annotations: {summary: Pod g is close to its heap's limit. Raise its memory limit.}
