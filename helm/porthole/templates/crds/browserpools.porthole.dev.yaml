# Generated from the Java types by: mvn -pl operator -am test -Dupdate
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  annotations:
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    helm.sh/resource-policy: "keep"
  name: "browserpools.porthole.dev"
spec:
  group: "porthole.dev"
  names:
    kind: "BrowserPool"
    categories:
    - "porthole"
    plural: "browserpools"
    shortNames:
    - "bpool"
    singular: "browserpool"
  scope: "Namespaced"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".spec.size"
      name: "Size"
      priority: 0
      type: "integer"
    - jsonPath: ".status.size"
      name: "Pods"
      priority: 0
      type: "integer"
    - jsonPath: ".status.ready"
      name: "Ready"
      priority: 0
      type: "integer"
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
      name: "Reason"
      priority: 0
      type: "string"
    - jsonPath: ".metadata.creationTimestamp"
      name: "Age"
      priority: 0
      type: "date"
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].message"
      name: "Message"
      priority: 1
      type: "string"
    name: "v1"
    schema:
      openAPIV3Schema:
        description: "Pods whose browsers already run, for sessions to take."
        properties:
          spec:
            default:
              size: 1
            description: "What is wanted. Every field is optional."
            properties:
              size:
                default: 1
                description: "How many warm pods to keep. Pods that sessions have\
                  \ taken do not count. kubectl scale and autoscalers set this field."
                maximum: 1000.0
                minimum: 0.0
                type: "integer"
              template:
                description: "What the pods are built from, under the same limits\
                  \ as a session. A change replaces the pods that no session has taken."
                properties:
                  browser:
                    description: "How Chromium starts."
                    properties:
                      args:
                        description: "More Chromium switches, each starting with --.\
                          \ Each must match the chart's limits.browserArgs."
                        items:
                          maxLength: 1024
                          type: "string"
                          x-kubernetes-validations:
                          - message: "must be a switch that starts with --, such as\
                              \ --force-dark-mode"
                            rule: "self.matches(r'^--[^\\x00]+$')"
                        maxItems: 64
                        type: "array"
                      dpi:
                        description: "Dots per inch. 96, the default, is one device\
                          \ pixel for each CSS pixel."
                        maximum: 384.0
                        minimum: 48.0
                        type: "integer"
                      headless:
                        description: "Runs Chromium with no display. False when unset."
                        type: "boolean"
                      height:
                        description: "The viewport's height in CSS pixels. 900 when\
                          \ unset."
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
                        description: "An IANA time zone such as Europe/Berlin. UTC\
                          \ when unset."
                        maxLength: 64
                        type: "string"
                        x-kubernetes-validations:
                        - message: "must be an IANA time zone, such as Europe/Berlin"
                          rule: "self.matches(r'^[A-Za-z][A-Za-z0-9_+/-]{0,63}$')"
                      width:
                        description: "The viewport's width in CSS pixels. 1440 when\
                          \ unset."
                        maximum: 7680.0
                        minimum: 320.0
                        type: "integer"
                    type: "object"
                  pod:
                    description: "The size and place of each pod."
                    properties:
                      affinity:
                        description: "The pod's scheduling constraints, written as\
                          \ in a Pod."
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
                                        matchFields:
                                          description: "As matchFields in a Pod's\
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
                                    description: "As nodeSelectorTerms in a Pod's\
                                      \ spec."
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
                                        matchFields:
                                          description: "As matchFields in a Pod's\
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
                                      description: "As podAffinityTerm in a Pod's\
                                        \ spec."
                                      properties:
                                        labelSelector:
                                          description: "As labelSelector in a Pod's\
                                            \ spec."
                                          properties:
                                            matchExpressions:
                                              description: "As matchExpressions in\
                                                \ a Pod's spec."
                                              items:
                                                properties:
                                                  key:
                                                    description: "As key in a Pod's\
                                                      \ spec."
                                                    type: "string"
                                                  operator:
                                                    description: "As operator in a\
                                                      \ Pod's spec."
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
                                          description: "As matchLabelKeys in a Pod's\
                                            \ spec."
                                          items:
                                            type: "string"
                                          type: "array"
                                        mismatchLabelKeys:
                                          description: "As mismatchLabelKeys in a\
                                            \ Pod's spec."
                                          items:
                                            type: "string"
                                          type: "array"
                                        namespaceSelector:
                                          description: "As namespaceSelector in a\
                                            \ Pod's spec."
                                          properties:
                                            matchExpressions:
                                              description: "As matchExpressions in\
                                                \ a Pod's spec."
                                              items:
                                                properties:
                                                  key:
                                                    description: "As key in a Pod's\
                                                      \ spec."
                                                    type: "string"
                                                  operator:
                                                    description: "As operator in a\
                                                      \ Pod's spec."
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
                                          description: "As topologyKey in a Pod's\
                                            \ spec."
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
                                      description: "As podAffinityTerm in a Pod's\
                                        \ spec."
                                      properties:
                                        labelSelector:
                                          description: "As labelSelector in a Pod's\
                                            \ spec."
                                          properties:
                                            matchExpressions:
                                              description: "As matchExpressions in\
                                                \ a Pod's spec."
                                              items:
                                                properties:
                                                  key:
                                                    description: "As key in a Pod's\
                                                      \ spec."
                                                    type: "string"
                                                  operator:
                                                    description: "As operator in a\
                                                      \ Pod's spec."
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
                                          description: "As matchLabelKeys in a Pod's\
                                            \ spec."
                                          items:
                                            type: "string"
                                          type: "array"
                                        mismatchLabelKeys:
                                          description: "As mismatchLabelKeys in a\
                                            \ Pod's spec."
                                          items:
                                            type: "string"
                                          type: "array"
                                        namespaceSelector:
                                          description: "As namespaceSelector in a\
                                            \ Pod's spec."
                                          properties:
                                            matchExpressions:
                                              description: "As matchExpressions in\
                                                \ a Pod's spec."
                                              items:
                                                properties:
                                                  key:
                                                    description: "As key in a Pod's\
                                                      \ spec."
                                                    type: "string"
                                                  operator:
                                                    description: "As operator in a\
                                                      \ Pod's spec."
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
                                          description: "As topologyKey in a Pod's\
                                            \ spec."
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
                                type: "array"
                            type: "object"
                        type: "object"
                      annotations:
                        additionalProperties:
                          type: "string"
                        description: "More annotations for the pod. Each key must\
                          \ match the chart's limits.podAnnotations. The operator\
                          \ keeps the same keys for itself as in labels."
                        maxProperties: 32
                        type: "object"
                      labels:
                        additionalProperties:
                          type: "string"
                        description: "More labels for the pod. Each key must match\
                          \ the chart's limits.podLabels. The operator keeps porthole.dev/*,\
                          \ app.kubernetes.io/name and app.kubernetes.io/managed-by\
                          \ for itself."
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
                        description: "The container's resources. A resource that is\
                          \ named in neither requests nor limits takes the chart's\
                          \ defaults. One that is named in either takes neither default.\
                          \ Write a fraction as 500m or \"0.5\"."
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
                            - message: "must be amounts, such as {cpu: 500m, memory:\
                                \ 2Gi}"
                              rule: "self.all(name, type(self[name]) == int || isQuantity(self[name]))"
                          requests:
                            additionalProperties:
                              anyOf:
                              - type: "integer"
                              - type: "string"
                              pattern: "^([0-9]{1,18}(\\.[0-9]{0,9})?|\\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                              x-kubernetes-int-or-string: true
                            description: "What the scheduler reserves, by resource\
                              \ name."
                            maxProperties: 16
                            type: "object"
                            x-kubernetes-validations:
                            - message: "must be amounts, such as {cpu: 500m, memory:\
                                \ 2Gi}"
                              rule: "self.all(name, type(self[name]) == int || isQuantity(self[name]))"
                        type: "object"
                      runtimeClassName:
                        description: "A RuntimeClass. It must match the chart's limits.runtimeClassNames."
                        maxLength: 253
                        type: "string"
                      tolerations:
                        description: "Taints that the pod tolerates. Each key must\
                          \ match the chart's limits.tolerations."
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
                  stream:
                    description: "How the live view is carried."
                    properties:
                      mode:
                        description: "Screencast, the default, needs only the HTTP\
                          \ port. Neko adds WebRTC video, with the chart's ICE servers.\
                          \ Neko is refused beside browser.headless."
                        enum:
                        - "Neko"
                        - "Screencast"
                        type: "string"
                    type: "object"
                type: "object"
                x-kubernetes-validations:
                - fieldPath: ".stream.mode"
                  message: "Neko streams the display, and with browser.headless there\
                    \ is none"
                  rule: "!(has(self.stream) && has(self.stream.mode) && self.stream.mode\
                    \ == 'Neko' && has(self.browser) && has(self.browser.headless)\
                    \ && self.browser.headless)"
            type: "object"
          status:
            description: "What the operator last saw."
            properties:
              conditions:
                description: "Ready; Reconciling or Stalled while they apply."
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
              observedGeneration:
                description: "The generation that this status describes."
                format: "int64"
                maximum: 9.007199254740992E15
                minimum: 0.0
                type: "integer"
              ready:
                description: "How many of the pool's pods a session could take now."
                format: "int32"
                maximum: 2.147483647E9
                minimum: 0.0
                type: "integer"
              selector:
                description: "The label selector of the pool's pods."
                type: "string"
              size:
                description: "How many pods the pool has, warm or not. Pods that are\
                  \ being deleted do not count."
                format: "int32"
                maximum: 2.147483647E9
                minimum: 0.0
                type: "integer"
            type: "object"
        type: "object"
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: ".status.selector"
        specReplicasPath: ".spec.size"
        statusReplicasPath: ".status.size"
      status: {}
