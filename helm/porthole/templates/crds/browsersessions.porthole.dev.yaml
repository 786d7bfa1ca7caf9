# Generated from the Java types by: mvn -pl operator -am test -Dupdate
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  annotations:
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    helm.sh/resource-policy: "keep"
  name: "browsersessions.porthole.dev"
spec:
  group: "porthole.dev"
  names:
    kind: "BrowserSession"
    categories:
    - "porthole"
    plural: "browsersessions"
    shortNames:
    - "bs"
    singular: "browsersession"
  scope: "Namespaced"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".status.phase"
      name: "Phase"
      priority: 0
      type: "string"
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
      name: "Reason"
      priority: 0
      type: "string"
    - jsonPath: ".status.conditions[?(@.type==\"HumanNeeded\")].status"
      name: "HumanNeeded"
      priority: 0
      type: "string"
    - jsonPath: ".status.restarts"
      name: "Restarts"
      priority: 0
      type: "integer"
    - jsonPath: ".metadata.creationTimestamp"
      name: "Age"
      priority: 0
      type: "date"
    - jsonPath: ".status.podName"
      name: "Pod"
      priority: 1
      type: "string"
    - jsonPath: ".status.endpoints.api"
      name: "API"
      priority: 1
      type: "string"
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].message"
      name: "Message"
      priority: 0
      type: "string"
    name: "v1"
    schema:
      openAPIV3Schema:
        description: "A Chromium of its own for an agent or a job, with a token and\
          \ URLs in a Secret."
        properties:
          spec:
            default: {}
            description: "What is wanted. Every field is optional."
            properties:
              browser:
                description: "How Chromium starts. A change waits for the next pod."
                properties:
                  args:
                    description: "More Chromium switches, each starting with --. Each\
                      \ must match the chart's limits.browserArgs."
                    items:
                      maxLength: 1024
                      type: "string"
                      x-kubernetes-validations:
                      - message: "must be a switch that starts with --, such as --force-dark-mode"
                        rule: "self.matches(r'^--[^\\x00]+$')"
                    maxItems: 64
                    type: "array"
                  dpi:
                    description: "Dots per inch. 96, the default, is one device pixel\
                      \ for each CSS pixel."
                    maximum: 384.0
                    minimum: 48.0
                    type: "integer"
                  headless:
                    description: "Runs Chromium with no display. False when unset."
                    type: "boolean"
                  height:
                    description: "The viewport's height in CSS pixels. 900 when unset."
                    maximum: 4320.0
                    minimum: 240.0
                    type: "integer"
                  locale:
                    description: "The browser's language, as a tag such as de-DE.\
                      \ en-US when unset."
                    maxLength: 64
                    type: "string"
                    x-kubernetes-validations:
                    - message: "must be a language tag, such as de or de-DE"
                      rule: "self.matches(r'^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8}){0,3}$')"
                  sandbox:
                    description: "Chromium's own sandbox. Preferred, the default,\
                      \ has it wherever the node allows. Required never runs without\
                      \ it. With Disabled, the pod is the only boundary."
                    enum:
                    - "Disabled"
                    - "Preferred"
                    - "Required"
                    type: "string"
                  timezone:
                    description: "An IANA time zone such as Europe/Berlin. UTC when\
                      \ unset."
                    maxLength: 64
                    type: "string"
                    x-kubernetes-validations:
                    - message: "must be an IANA time zone, such as Europe/Berlin"
                      rule: "self.matches(r'^[A-Za-z][A-Za-z0-9_+/-]{0,63}$')"
                  width:
                    description: "The viewport's width in CSS pixels. 1440 when unset."
                    maximum: 7680.0
                    minimum: 320.0
                    type: "integer"
                type: "object"
              context:
                description: "The BrowserContext whose logins this session has. Without\
                  \ one, the logins last as long as the session. Immutable."
                properties:
                  mode:
                    description: "ReadWrite mounts the context's volume. One session\
                      \ holds it at a time, and others wait. Fork starts from its\
                      \ saved login state and writes nothing back; any number run\
                      \ at once."
                    enum:
                    - "Fork"
                    - "ReadWrite"
                    type: "string"
                  name:
                    description: "The name of a BrowserContext in the session's namespace."
                    maxLength: 253
                    type: "string"
                    x-kubernetes-validations:
                    - message: "must be the name of a BrowserContext: lower-case letters,\
                        \ digits, '-' and '.'"
                      rule: "self.matches(r'^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$')"
                required:
                - "mode"
                - "name"
                type: "object"
              credentials:
                description: "Secrets, labelled porthole.dev/site-credentials=true,\
                  \ with which POST /sign-in signs in. A change applies to the running\
                  \ pod."
                items:
                  maxLength: 253
                  type: "string"
                  x-kubernetes-validations:
                  - message: "must be the name of a Secret: lower-case letters, digits,\
                      \ '-' and '.'"
                    rule: "self.matches(r'^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$')"
                maxItems: 32
                type: "array"
              deleteAfterExpiry:
                description: "Deletes the session once it has expired and its pod\
                  \ is gone. When unset, this is true only for a session that the\
                  \ gateway made, because a GitOps tool would make a deleted session\
                  \ again."
                type: "boolean"
              egress:
                description: "Where pages may connect. A change applies to the running\
                  \ pod."
                properties:
                  allowDomains:
                    description: "The only hosts that pages may reach. example.com\
                      \ is that host alone, and *.example.com is every host below\
                      \ it. Empty: every public host."
                    items:
                      maxLength: 253
                      type: "string"
                      x-kubernetes-validations:
                      - message: "must be a host name, such as example.com or *.example.com,\
                          \ with no scheme, port or path"
                        rule: "self.matches(r'^(\\*\\.)?([A-Za-z0-9_-]{1,63}\\.)*[A-Za-z0-9_-]{1,63}$')"
                    maxItems: 512
                    type: "array"
                  allowPrivateNetworks:
                    description: "Lets pages reach private addresses, the cluster's\
                      \ too. Needs the chart's limits.allowPrivateNetworks. When unset,\
                      \ the chart's sessionDefaults decide."
                    type: "boolean"
                  denyDomains:
                    description: "Hosts that pages may not reach, written as in allowDomains.\
                      \ A denial wins."
                    items:
                      maxLength: 253
                      type: "string"
                      x-kubernetes-validations:
                      - message: "must be a host name, such as example.com or *.example.com,\
                          \ with no scheme, port or path"
                        rule: "self.matches(r'^(\\*\\.)?([A-Za-z0-9_-]{1,63}\\.)*[A-Za-z0-9_-]{1,63}$')"
                    maxItems: 512
                    type: "array"
                  proxy:
                    description: "An HTTP proxy that all of the pages' traffic goes\
                      \ through."
                    properties:
                      credentialsSecret:
                        description: "A Secret with the keys username and password,\
                          \ labelled porthole.dev/proxy-credentials=true."
                        maxLength: 253
                        type: "string"
                        x-kubernetes-validations:
                        - message: "must be the name of a Secret: lower-case letters,\
                            \ digits, '-' and '.'"
                          rule: "self.matches(r'^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$')"
                      url:
                        description: "The proxy's address, such as http://proxy.corp:3128,\
                          \ with no credentials in it."
                        maxLength: 270
                        type: "string"
                        x-kubernetes-validations:
                        - message: "must be like http://proxy.corp:3128, with no path;\
                            \ a user and a password go in credentialsSecret"
                          rule: "self.matches(r'^http://([A-Za-z0-9_.-]+|\\[[0-9A-Fa-f:.]+\\\
                            ])(:([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?/?$')"
                    required:
                    - "url"
                    type: "object"
                type: "object"
              idleTimeout:
                description: "Suspends the session after this long with no activity,\
                  \ such as 10m. When unset: the chart's sessionDefaults.idleTimeout,\
                  \ or else never."
                maxLength: 32
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: "must be a duration of at least 1s, such as 90s, 1h30m\
                    \ or 7d; leave it out for none"
                  rule: "type(self) == string && self != '' && self.matches(r'^([1-9]\\\
                    d{0,4}d)?((\\d{1,12}(\\.\\d{0,9})?|\\.\\d{1,9})([nuµm]?s|m|h))*$')\
                    \ && (self.contains('d') || duration(self) >= duration('1s'))"
              pod:
                description: "The size and place of the pod. A change waits for the\
                  \ next pod."
                properties:
                  affinity:
                    description: "The pod's scheduling constraints, written as in\
                      \ a Pod."
                    properties:
                      nodeAffinity:
                        description: "As nodeAffinity in a Pod's spec."
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            description: "As preferredDuringSchedulingIgnoredDuringExecution\
                              \ in a Pod's spec."
                            items:
                              properties:
                                preference:
                                  description: "As preference in a Pod's spec."
                                  properties:
                                    matchExpressions:
                                      description: "As matchExpressions in a Pod's\
                                        \ spec."
                                      items:
                                        properties:
                                          key:
                                            description: "As key in a Pod's spec."
                                            type: "string"
                                          operator:
                                            description: "As operator in a Pod's spec."
                                            type: "string"
                                          values:
                                            description: "As values in a Pod's spec."
                                            items:
                                              type: "string"
                                            type: "array"
                                        type: "object"
                                      type: "array"
                                    matchFields:
                                      description: "As matchFields in a Pod's spec."
                                      items:
                                        properties:
                                          key:
                                            description: "As key in a Pod's spec."
                                            type: "string"
                                          operator:
                                            description: "As operator in a Pod's spec."
                                            type: "string"
                                          values:
                                            description: "As values in a Pod's spec."
                                            items:
                                              type: "string"
                                            type: "array"
                                        type: "object"
                                      type: "array"
                                  type: "object"
                                weight:
                                  description: "As weight in a Pod's spec."
                                  format: "int32"
                                  maximum: 2.147483647E9
                                  minimum: 0.0
                                  type: "integer"
                              type: "object"
                            type: "array"
                          requiredDuringSchedulingIgnoredDuringExecution:
                            description: "As requiredDuringSchedulingIgnoredDuringExecution\
                              \ in a Pod's spec."
                            properties:
                              nodeSelectorTerms:
                                description: "As nodeSelectorTerms in a Pod's spec."
                                items:
                                  properties:
                                    matchExpressions:
                                      description: "As matchExpressions in a Pod's\
                                        \ spec."
                                      items:
                                        properties:
                                          key:
                                            description: "As key in a Pod's spec."
                                            type: "string"
                                          operator:
                                            description: "As operator in a Pod's spec."
                                            type: "string"
                                          values:
                                            description: "As values in a Pod's spec."
                                            items:
                                              type: "string"
                                            type: "array"
                                        type: "object"
                                      type: "array"
                                    matchFields:
                                      description: "As matchFields in a Pod's spec."
                                      items:
                                        properties:
                                          key:
                                            description: "As key in a Pod's spec."
                                            type: "string"
                                          operator:
                                            description: "As operator in a Pod's spec."
                                            type: "string"
                                          values:
                                            description: "As values in a Pod's spec."
                                            items:
                                              type: "string"
                                            type: "array"
                                        type: "object"
                                      type: "array"
                                  type: "object"
                                type: "array"
                            type: "object"
                        type: "object"
                      podAffinity:
                        description: "As podAffinity in a Pod's spec."
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            description: "As preferredDuringSchedulingIgnoredDuringExecution\
                              \ in a Pod's spec."
                            items:
                              properties:
                                podAffinityTerm:
                                  description: "As podAffinityTerm in a Pod's spec."
                                  properties:
                                    labelSelector:
                                      description: "As labelSelector in a Pod's spec."
                                      properties:
                                        matchExpressions:
                                          description: "As matchExpressions in a Pod's\
                                            \ spec."
                                          items:
                                            properties:
                                              key:
                                                description: "As key in a Pod's spec."
                                                type: "string"
                                              operator:
                                                description: "As operator in a Pod's\
                                                  \ spec."
                                                type: "string"
                                              values:
                                                description: "As values in a Pod's\
                                                  \ spec."
                                                items:
                                                  type: "string"
                                                type: "array"
                                            type: "object"
                                          type: "array"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          description: "As matchLabels in a Pod's\
                                            \ spec."
                                          type: "object"
                                      type: "object"
                                    matchLabelKeys:
                                      description: "As matchLabelKeys in a Pod's spec."
                                      items:
                                        type: "string"
                                      type: "array"
                                    mismatchLabelKeys:
                                      description: "As mismatchLabelKeys in a Pod's\
                                        \ spec."
                                      items:
                                        type: "string"
                                      type: "array"
                                    namespaceSelector:
                                      description: "As namespaceSelector in a Pod's\
                                        \ spec."
                                      properties:
                                        matchExpressions:
                                          description: "As matchExpressions in a Pod's\
                                            \ spec."
                                          items:
                                            properties:
                                              key:
                                                description: "As key in a Pod's spec."
                                                type: "string"
                                              operator:
                                                description: "As operator in a Pod's\
                                                  \ spec."
                                                type: "string"
                                              values:
                                                description: "As values in a Pod's\
                                                  \ spec."
                                                items:
                                                  type: "string"
                                                type: "array"
                                            type: "object"
                                          type: "array"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          description: "As matchLabels in a Pod's\
                                            \ spec."
                                          type: "object"
                                      type: "object"
                                    namespaces:
                                      description: "As namespaces in a Pod's spec."
                                      items:
                                        type: "string"
                                      type: "array"
                                    topologyKey:
                                      description: "As topologyKey in a Pod's spec."
                                      type: "string"
                                  type: "object"
                                weight:
                                  description: "As weight in a Pod's spec."
                                  format: "int32"
                                  maximum: 2.147483647E9
                                  minimum: 0.0
                                  type: "integer"
                              type: "object"
                            type: "array"
                          requiredDuringSchedulingIgnoredDuringExecution:
                            description: "As requiredDuringSchedulingIgnoredDuringExecution\
                              \ in a Pod's spec."
                            items:
                              properties:
                                labelSelector:
                                  description: "As labelSelector in a Pod's spec."
                                  properties:
                                    matchExpressions:
                                      description: "As matchExpressions in a Pod's\
                                        \ spec."
                                      items:
                                        properties:
                                          key:
                                            description: "As key in a Pod's spec."
                                            type: "string"
                                          operator:
                                            description: "As operator in a Pod's spec."
                                            type: "string"
                                          values:
                                            description: "As values in a Pod's spec."
                                            items:
                                              type: "string"
                                            type: "array"
                                        type: "object"
                                      type: "array"
                                    matchLabels:
                                      additionalProperties:
                                        type: "string"
                                      description: "As matchLabels in a Pod's spec."
                                      type: "object"
                                  type: "object"
                                matchLabelKeys:
                                  description: "As matchLabelKeys in a Pod's spec."
                                  items:
                                    type: "string"
                                  type: "array"
                                mismatchLabelKeys:
                                  description: "As mismatchLabelKeys in a Pod's spec."
                                  items:
                                    type: "string"
                                  type: "array"
                                namespaceSelector:
                                  description: "As namespaceSelector in a Pod's spec."
                                  properties:
                                    matchExpressions:
                                      description: "As matchExpressions in a Pod's\
                                        \ spec."
                                      items:
                                        properties:
                                          key:
                                            description: "As key in a Pod's spec."
                                            type: "string"
                                          operator:
                                            description: "As operator in a Pod's spec."
                                            type: "string"
                                          values:
                                            description: "As values in a Pod's spec."
                                            items:
                                              type: "string"
                                            type: "array"
                                        type: "object"
                                      type: "array"
                                    matchLabels:
                                      additionalProperties:
                                        type: "string"
                                      description: "As matchLabels in a Pod's spec."
                                      type: "object"
                                  type: "object"
                                namespaces:
                                  description: "As namespaces in a Pod's spec."
                                  items:
                                    type: "string"
                                  type: "array"
                                topologyKey:
                                  description: "As topologyKey in a Pod's spec."
                                  type: "string"
                              type: "object"
                            type: "array"
                        type: "object"
                      podAntiAffinity:
                        description: "As podAntiAffinity in a Pod's spec."
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            description: "As preferredDuringSchedulingIgnoredDuringExecution\
                              \ in a Pod's spec."
                            items:
                              properties:
                                podAffinityTerm:
                                  description: "As podAffinityTerm in a Pod's spec."
                                  properties:
                                    labelSelector:
                                      description: "As labelSelector in a Pod's spec."
                                      properties:
                                        matchExpressions:
                                          description: "As matchExpressions in a Pod's\
                                            \ spec."
                                          items:
                                            properties:
                                              key:
                                                description: "As key in a Pod's spec."
                                                type: "string"
                                              operator:
                                                description: "As operator in a Pod's\
                                                  \ spec."
                                                type: "string"
                                              values:
                                                description: "As values in a Pod's\
                                                  \ spec."
                                                items:
                                                  type: "string"
                                                type: "array"
                                            type: "object"
                                          type: "array"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          description: "As matchLabels in a Pod's\
                                            \ spec."
                                          type: "object"
                                      type: "object"
                                    matchLabelKeys:
                                      description: "As matchLabelKeys in a Pod's spec."
                                      items:
                                        type: "string"
                                      type: "array"
                                    mismatchLabelKeys:
                                      description: "As mismatchLabelKeys in a Pod's\
                                        \ spec."
                                      items:
                                        type: "string"
                                      type: "array"
                                    namespaceSelector:
                                      description: "As namespaceSelector in a Pod's\
                                        \ spec."
                                      properties:
                                        matchExpressions:
                                          description: "As matchExpressions in a Pod's\
                                            \ spec."
                                          items:
                                            properties:
                                              key:
                                                description: "As key in a Pod's spec."
                                                type: "string"
                                              operator:
                                                description: "As operator in a Pod's\
                                                  \ spec."
                                                type: "string"
                                              values:
                                                description: "As values in a Pod's\
                                                  \ spec."
                                                items:
                                                  type: "string"
                                                type: "array"
                                            type: "object"
                                          type: "array"
                                        matchLabels:
                                          additionalProperties:
                                            type: "string"
                                          description: "As matchLabels in a Pod's\
                                            \ spec."
                                          type: "object"
                                      type: "object"
                                    namespaces:
                                      description: "As namespaces in a Pod's spec."
                                      items:
                                        type: "string"
                                      type: "array"
                                    topologyKey:
                                      description: "As topologyKey in a Pod's spec."
                                      type: "string"
                                  type: "object"
                                weight:
                                  description: "As weight in a Pod's spec."
                                  format: "int32"
                                  maximum: 2.147483647E9
                                  minimum: 0.0
                                  type: "integer"
                              type: "object"
                            type: "array"
                          requiredDuringSchedulingIgnoredDuringExecution:
                            description: "As requiredDuringSchedulingIgnoredDuringExecution\
                              \ in a Pod's spec."
                            items:
                              properties:
                                labelSelector:
                                  description: "As labelSelector in a Pod's spec."
                                  properties:
                                    matchExpressions:
                                      description: "As matchExpressions in a Pod's\
                                        \ spec."
                                      items:
                                        properties:
                                          key:
                                            description: "As key in a Pod's spec."
                                            type: "string"
                                          operator:
                                            description: "As operator in a Pod's spec."
                                            type: "string"
                                          values:
                                            description: "As values in a Pod's spec."
                                            items:
                                              type: "string"
                                            type: "array"
                                        type: "object"
                                      type: "array"
                                    matchLabels:
                                      additionalProperties:
                                        type: "string"
                                      description: "As matchLabels in a Pod's spec."
                                      type: "object"
                                  type: "object"
                                matchLabelKeys:
                                  description: "As matchLabelKeys in a Pod's spec."
                                  items:
                                    type: "string"
                                  type: "array"
                                mismatchLabelKeys:
                                  description: "As mismatchLabelKeys in a Pod's spec."
                                  items:
                                    type: "string"
                                  type: "array"
                                namespaceSelector:
                                  description: "As namespaceSelector in a Pod's spec."
                                  properties:
                                    matchExpressions:
                                      description: "As matchExpressions in a Pod's\
                                        \ spec."
                                      items:
                                        properties:
                                          key:
                                            description: "As key in a Pod's spec."
                                            type: "string"
                                          operator:
                                            description: "As operator in a Pod's spec."
                                            type: "string"
                                          values:
                                            description: "As values in a Pod's spec."
                                            items:
                                              type: "string"
                                            type: "array"
                                        type: "object"
                                      type: "array"
                                    matchLabels:
                                      additionalProperties:
                                        type: "string"
                                      description: "As matchLabels in a Pod's spec."
                                      type: "object"
                                  type: "object"
                                namespaces:
                                  description: "As namespaces in a Pod's spec."
                                  items:
                                    type: "string"
                                  type: "array"
                                topologyKey:
                                  description: "As topologyKey in a Pod's spec."
                                  type: "string"
                              type: "object"
                            type: "array"
                        type: "object"
                    type: "object"
                  annotations:
                    additionalProperties:
                      type: "string"
                    description: "More annotations for the pod. Each key must match\
                      \ the chart's limits.podAnnotations. The operator keeps the\
                      \ same keys for itself as in labels."
                    maxProperties: 32
                    type: "object"
                  labels:
                    additionalProperties:
                      type: "string"
                    description: "More labels for the pod. Each key must match the\
                      \ chart's limits.podLabels. The operator keeps porthole.dev/*,\
                      \ app.kubernetes.io/name and app.kubernetes.io/managed-by for\
                      \ itself."
                    maxProperties: 32
                    type: "object"
                  nodeSelector:
                    additionalProperties:
                      type: "string"
                    description: "Labels that the pod's node must have."
                    maxProperties: 32
                    type: "object"
                  priorityClassName:
                    description: "A PriorityClass. It must match the chart's limits.priorityClassNames."
                    maxLength: 253
                    type: "string"
                  resources:
                    description: "The container's resources. A resource that is named\
                      \ in neither requests nor limits takes the chart's defaults.\
                      \ One that is named in either takes neither default. Write a\
                      \ fraction as 500m or \"0.5\"."
                    properties:
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: "integer"
                          - type: "string"
                          pattern: "^([0-9]{1,18}(\\.[0-9]{0,9})?|\\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                          x-kubernetes-int-or-string: true
                        description: "The most that may be used, by resource name.\
                          \ Memory includes /dev/shm."
                        maxProperties: 16
                        type: "object"
                        x-kubernetes-validations:
                        - message: "must be amounts, such as {cpu: 500m, memory: 2Gi}"
                          rule: "self.all(name, type(self[name]) == int || isQuantity(self[name]))"
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: "integer"
                          - type: "string"
                          pattern: "^([0-9]{1,18}(\\.[0-9]{0,9})?|\\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                          x-kubernetes-int-or-string: true
                        description: "What the scheduler reserves, by resource name."
                        maxProperties: 16
                        type: "object"
                        x-kubernetes-validations:
                        - message: "must be amounts, such as {cpu: 500m, memory: 2Gi}"
                          rule: "self.all(name, type(self[name]) == int || isQuantity(self[name]))"
                    type: "object"
                  runtimeClassName:
                    description: "A RuntimeClass. It must match the chart's limits.runtimeClassNames."
                    maxLength: 253
                    type: "string"
                  tolerations:
                    description: "Taints that the pod tolerates. Each key must match\
                      \ the chart's limits.tolerations."
                    items:
                      properties:
                        effect:
                          description: "As effect in a Pod's spec."
                          type: "string"
                        key:
                          description: "As key in a Pod's spec."
                          type: "string"
                        operator:
                          description: "As operator in a Pod's spec."
                          type: "string"
                        tolerationSeconds:
                          description: "As tolerationSeconds in a Pod's spec."
                          format: "int32"
                          maximum: 2.147483647E9
                          minimum: 0.0
                          type: "integer"
                        value:
                          description: "As value in a Pod's spec."
                          type: "string"
                      type: "object"
                    maxItems: 32
                    type: "array"
                type: "object"
              pool:
                description: "A BrowserPool in the same namespace, to take a warm\
                  \ pod from. When the pool has none, a pod starts from its template.\
                  \ Immutable. Refused beside browser, stream, pod or a ReadWrite\
                  \ context."
                maxLength: 253
                type: "string"
                x-kubernetes-validations:
                - message: "must be the name of a BrowserPool: lower-case letters,\
                    \ digits, '-' and '.'"
                  rule: "self.matches(r'^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$')"
              stream:
                description: "How the live view is carried. A change waits for the\
                  \ next pod."
                properties:
                  mode:
                    description: "Screencast, the default, needs only the HTTP port.\
                      \ Neko adds WebRTC video, with the chart's ICE servers. Neko\
                      \ is refused beside browser.headless."
                    enum:
                    - "Neko"
                    - "Screencast"
                    type: "string"
                type: "object"
              suspend:
                description: "Saves the logins and tabs and removes the pod, until\
                  \ this is false again."
                type: "boolean"
              timeline:
                description: "What the record of the session keeps. A change applies\
                  \ to the running pod."
                properties:
                  screenshots:
                    description: "Keeps a picture of the page after each action. Each\
                      \ action then waits for its picture. False when unset."
                    type: "boolean"
                type: "object"
              ttl:
                description: "The session expires, for good, this long after its creation,\
                  \ such as 1h30m. When unset: the chart's sessionDefaults.ttl or\
                  \ limits.maxTtl, or else never."
                maxLength: 32
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: "must be a duration of at least 1s, such as 90s, 1h30m\
                    \ or 7d; leave it out for none"
                  rule: "type(self) == string && self != '' && self.matches(r'^([1-9]\\\
                    d{0,4}d)?((\\d{1,12}(\\.\\d{0,9})?|\\.\\d{1,9})([nuµm]?s|m|h))*$')\
                    \ && (self.contains('d') || duration(self) >= duration('1s'))"
              url:
                description: "The first page, unless there are saved tabs to reopen:\
                  \ http, https or about:blank. A blank page when unset. A change\
                  \ does not navigate a running browser."
                maxLength: 8192
                type: "string"
                x-kubernetes-validations:
                - message: "must be a whole URL, such as https://example.com, or about:blank"
                  rule: "self.matches(r'^(https?://[^\\s/?#]+\\S*|about:blank)$')"
            type: "object"
            x-kubernetes-validations:
            - fieldPath: ".context"
              message: "context is immutable: make a new session"
              rule: "has(self.context) == has(oldSelf.context) && (!has(self.context)\
                \ || self.context == oldSelf.context)"
            - fieldPath: ".stream.mode"
              message: "Neko streams the display, and with browser.headless there\
                \ is none"
              rule: "!(has(self.stream) && has(self.stream.mode) && self.stream.mode\
                \ == 'Neko' && has(self.browser) && has(self.browser.headless) &&\
                \ self.browser.headless)"
            - fieldPath: ".pool"
              message: "pool is immutable: make a new session"
              rule: "has(self.pool) == has(oldSelf.pool) && (!has(self.pool) || self.pool\
                \ == oldSelf.pool)"
            - fieldPath: ".pool"
              message: "a pool's pods are already running: put browser, stream and\
                \ pod in the pool's template"
              rule: "!has(self.pool) || !(has(self.browser) || has(self.stream) ||\
                \ has(self.pod))"
            - fieldPath: ".pool"
              message: "a pool's pods cannot mount a ReadWrite context: use mode Fork,\
                \ or leave pool out"
              rule: "!has(self.pool) || !has(self.context) || self.context.mode !=\
                \ 'ReadWrite'"
          status:
            description: "What the operator last saw."
            properties:
              browserVersion:
                description: "The browser's version, as the pod reports it."
                type: "string"
              conditions:
                description: "Ready, HumanNeeded and UpToDate; Reconciling, Stalled\
                  \ or a false LoginStateSaved, FirstPageLoaded, Sandboxed, Archived\
                  \ or Notified while they apply."
                items:
                  properties:
                    lastTransitionTime:
                      description: "When the status last changed."
                      format: "date-time"
                      type: "string"
                    message:
                      description: "The cause, for people."
                      type: "string"
                    observedGeneration:
                      description: "The generation that this condition describes."
                      format: "int64"
                      maximum: 9.007199254740992E15
                      minimum: 0.0
                      type: "integer"
                    reason:
                      description: "The cause in one word, for programs."
                      type: "string"
                    status:
                      description: "True or False."
                      type: "string"
                    type:
                      description: "What the condition is about."
                      type: "string"
                  required:
                  - "lastTransitionTime"
                  - "message"
                  - "observedGeneration"
                  - "reason"
                  - "status"
                  - "type"
                  type: "object"
                type: "array"
              contextDomains:
                description: "The allowDomains of the session's context, which bind\
                  \ it even when the context has been deleted."
                items:
                  type: "string"
                type: "array"
              endpoints:
                description: "The session's URLs, without credentials."
                properties:
                  api:
                    description: "The base that /v1/browser/... follows."
                    type: "string"
                  cdp:
                    description: "The Chrome DevTools Protocol's WebSocket."
                    type: "string"
                  service:
                    description: "The base inside the cluster, through the session's\
                      \ Service."
                    type: "string"
                  view:
                    description: "The live view."
                    type: "string"
                type: "object"
              expiresAt:
                description: "When the session expires, or did."
                type: "string"
              observedGeneration:
                description: "The generation that this status describes."
                format: "int64"
                maximum: 9.007199254740992E15
                minimum: 0.0
                type: "integer"
              observedWakeAt:
                description: "The value of the annotation porthole.dev/wake-at that\
                  \ has been acted on."
                type: "string"
              phase:
                description: "A summary of the conditions. Ready means Ready=True,\
                  \ and Failed means Stalled=True. Failed is not final: it passes\
                  \ when the cause is mended. A session that is in no other phase\
                  \ is Pending."
                enum:
                - "Expired"
                - "Failed"
                - "Pending"
                - "Ready"
                - "Suspended"
                type: "string"
              podName:
                description: "The session's pod."
                type: "string"
              restarts:
                description: "How many pods were lost and replaced."
                format: "int32"
                maximum: 2.147483647E9
                minimum: 0.0
                type: "integer"
              revokedTokens:
                description: "The ids of the tokens that are revoked, until they expire."
                items:
                  type: "string"
                type: "array"
              sandboxed:
                description: "Whether Chromium's own sandbox is on, as the pod reports\
                  \ it."
                type: "boolean"
              secretName:
                description: "The Secret with the tokens and the URLs, which suits\
                  \ envFrom. The Service and the route have the same name."
                type: "string"
              yieldedAt:
                description: "When the session went to the back of its context's line,\
                  \ because its pod could not start."
                type: "string"
            type: "object"
        type: "object"
    served: true
    storage: true
    subresources:
      status: {}
