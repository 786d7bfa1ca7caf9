# Generated from the Java types by: mvn -pl operator -am test -Dupdate
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  annotations:
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    helm.sh/resource-policy: "keep"
  name: "browsercontexts.porthole.dev"
spec:
  group: "porthole.dev"
  names:
    kind: "BrowserContext"
    categories:
    - "porthole"
    plural: "browsercontexts"
    shortNames:
    - "bctx"
    singular: "browsercontext"
  scope: "Namespaced"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].status"
      name: "Ready"
      priority: 0
      type: "string"
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
      name: "Reason"
      priority: 0
      type: "string"
    - jsonPath: ".status.holder"
      name: "Holder"
      priority: 0
      type: "string"
    - jsonPath: ".status.savedAt"
      name: "Saved"
      priority: 0
      type: "date"
    - jsonPath: ".spec.size"
      name: "Size"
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
        description: "A browser profile and its logins, kept from one session to the\
          \ next."
        properties:
          spec:
            default:
              reclaimPolicy: "Retain"
              size: "1Gi"
              storageClassName: ""
            description: "What is wanted. Every field is optional."
            properties:
              allowDomains:
                description: "The only hosts that the pages of any session with this\
                  \ context may reach, written as in a session's egress. The session's\
                  \ own rules apply too. Empty: all."
                items:
                  maxLength: 253
                  type: "string"
                  x-kubernetes-validations:
                  - message: "must be a host name, such as example.com or *.example.com,\
                      \ with no scheme, port or path"
                    rule: "self.matches(r'^(\\*\\.)?([A-Za-z0-9_-]{1,63}\\.)*[A-Za-z0-9_-]{1,63}$')"
                maxItems: 512
                type: "array"
              reclaimPolicy:
                default: "Retain"
                description: "What deleting the context does to its claim and its\
                  \ Secret of logins. Retain keeps both, and a new context of that\
                  \ name adopts them. Delete removes both."
                enum:
                - "Delete"
                - "Retain"
                type: "string"
              signIn:
                description: "Keeps the context signed in to a site with a stored\
                  \ credential, and no person. When unset, nobody checks the login."
                properties:
                  credential:
                    description: "A Secret that is labelled porthole.dev/site-credentials=true."
                    maxLength: 253
                    type: "string"
                    x-kubernetes-validations:
                    - message: "must be the name of a Secret: lower-case letters,\
                        \ digits, '-' and '.'"
                      rule: "self.matches(r'^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$')"
                  every:
                    default: "1h"
                    description: "How often to check, such as 30m."
                    maxLength: 32
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations:
                    - message: "must be a duration of at least 1s, such as 90s, 1h30m\
                        \ or 7d; leave it out for none"
                      rule: "type(self) == string && self != '' && self.matches(r'^([1-9]\\\
                        d{0,4}d)?((\\d{1,12}(\\.\\d{0,9})?|\\.\\d{1,9})([nuµm]?s|m|h))*$')\
                        \ && (self.contains('d') || duration(self) >= duration('1s'))"
                  signedInSelector:
                    description: "A CSS selector of what the page shows only when\
                      \ signed in."
                    maxLength: 1000
                    minLength: 1
                    type: "string"
                  signedInText:
                    description: "Text that the page shows only when signed in."
                    maxLength: 1000
                    minLength: 1
                    type: "string"
                  url:
                    description: "A page that shows the sign-in form, or leads to\
                      \ it, when signed out."
                    maxLength: 8192
                    type: "string"
                    x-kubernetes-validations:
                    - message: "must be a whole URL, such as https://shop.example.com/account"
                      rule: "self.matches(r'^https?://[^\\s/?#]+\\S*$')"
                required:
                - "credential"
                - "url"
                type: "object"
                x-kubernetes-validations:
                - message: "must have signedInText, such as \"Sign out\", or signedInSelector:\
                    \ a check has to know a login when it sees one"
                  rule: "has(self.signedInText) || has(self.signedInSelector)"
              size:
                default: "1Gi"
                description: "The volume's size in M, G, T, Mi, Gi or Ti, such as\
                  \ 2Gi. It can only grow, and only where the storage class allows."
                maxLength: 12
                x-kubernetes-int-or-string: true
                x-kubernetes-validations:
                - message: "must be a size with its unit, such as 500Mi or 2Gi"
                  rule: "type(self) == string && self.matches(r'^[1-9][0-9]{0,5}(\\\
                    .[0-9]{1,3})?[MGT]i?$')"
              storageClassName:
                default: ""
                description: "The volume's StorageClass; the cluster's default when\
                  \ empty. Immutable."
                maxLength: 253
                type: "string"
                x-kubernetes-validations:
                - message: "must be the name of a StorageClass: lower-case letters,\
                    \ digits, '-' and '.'"
                  rule: "self.matches(r'^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$')"
            type: "object"
            x-kubernetes-validations:
            - fieldPath: ".size"
              message: "size can only grow"
              rule: "!quantity(self.size).isLessThan(quantity(oldSelf.size))"
            - fieldPath: ".storageClassName"
              message: "storageClassName is immutable"
              rule: "self.storageClassName == oldSelf.storageClassName"
          status:
            description: "What the operator last saw."
            properties:
              claimName:
                description: "The PersistentVolumeClaim, while sessions can use it."
                type: "string"
              conditions:
                description: "Ready, LoginStateSaved and, with signIn, SignedIn; Reconciling\
                  \ or Stalled while they apply."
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
              holder:
                description: "The session whose pod has the volume."
                type: "string"
              observedGeneration:
                description: "The generation that this status describes."
                format: "int64"
                maximum: 9.007199254740992E15
                minimum: 0.0
                type: "integer"
              savedAt:
                description: "When the login state that forks start from was stored."
                type: "string"
              signInCheck:
                description: "The id of the check that its holder is to make now."
                type: "string"
              signedInAt:
                description: "When a check last found the context signed in, and its\
                  \ login was stored."
                type: "string"
            type: "object"
        type: "object"
    served: true
    storage: true
    subresources:
      status: {}
