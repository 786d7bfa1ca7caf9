# A patch for Argo CD's ConfigMap argocd-cm.
data:
  resource.customizations.health.porthole.dev_BrowserSession: &health |
    if obj.status == nil or obj.status.observedGeneration ~= obj.metadata.generation then
      return {status = "Progressing", message = "Waiting for the operator."}
    end
    local holds, message = {}, ""
    for _, condition in ipairs(obj.status.conditions or {}) do
      holds[condition.type] = condition.status == "True"
      if condition.type == "Ready" then message = condition.message end
    end
    if holds.Stalled then return {status = "Degraded", message = message} end
    if holds.Reconciling then return {status = "Progressing", message = message} end
    if obj.spec ~= nil and obj.spec.suspend then return {status = "Suspended", message = message} end
    -- An idle, expired or stopped session is as its spec allows, and must not hold up a sync.
    return {status = "Healthy", message = message}
  resource.customizations.health.porthole.dev_BrowserContext: *health
  resource.customizations.health.porthole.dev_BrowserPool: *health
