package dev.porthole.operator.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.porthole.protocol.Egress;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceSubresourceScale;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.api.model.apiextensions.v1.ValidationRuleBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Generates a CRD from its Java type, and adds what the generator's annotations cannot say. */
final class Crds {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final String QUANTITY =
            "^([0-9]{1,18}(\\.[0-9]{0,9})?|\\.[0-9]{1,9})([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$";
    private static final Map<String, String> DESCRIPTIONS = Map.of(
            "BrowserSession", "A Chromium of its own for an agent or a job, with a token and URLs in a Secret.",
            "BrowserContext", "A browser profile and its logins, kept from one session to the next.",
            "BrowserPool", "Pods whose browsers already run, for sessions to take.");

    private static final String SECRET_NAME = "must be the name of a Secret: lower-case letters, digits, '-' and '.'";

    /** By a field's name, what a refusal says in place of the field's pattern. */
    private static final Map<String, String> FORMS = Map.ofEntries(
            Map.entry("spec.url", "must be a whole URL, such as https://example.com, or about:blank"),
            Map.entry("signIn.url", "must be a whole URL, such as https://shop.example.com/account"),
            Map.entry(".credential", SECRET_NAME),
            Map.entry(".credentials[]", SECRET_NAME),
            Map.entry(
                    "proxy.url",
                    "must be like http://proxy.corp:3128, with no path; a user and a password go in credentialsSecret"),
            Map.entry(
                    "Domains[]",
                    "must be a host name, such as example.com or *.example.com, with no scheme, port or path"),
            Map.entry(".args[]", "must be a switch that starts with --, such as --force-dark-mode"),
            Map.entry(".locale", "must be a language tag, such as de or de-DE"),
            Map.entry(".timezone", "must be an IANA time zone, such as Europe/Berlin"),
            Map.entry("spec.size", "must be a size with its unit, such as 500Mi or 2Gi"),
            Map.entry("spec.pool", "must be the name of a BrowserPool: lower-case letters, digits, '-' and '.'"),
            Map.entry("context.name", "must be the name of a BrowserContext: lower-case letters, digits, '-' and '.'"),
            Map.entry(".credentialsSecret", SECRET_NAME),
            Map.entry(
                    ".storageClassName",
                    "must be the name of a StorageClass: lower-case letters, digits, '-' and '.'"));

    private Crds() {}

    static CustomResourceDefinition generate(Class<? extends HasMetadata> type, Path scratch) throws IOException {
        new CRDGenerator()
                .inOutputDir(scratch.toFile())
                .customResourceClasses(List.of(type))
                .generate();
        Path file = scratch.resolve(HasMetadata.getFullResourceName(type) + "-v1.yml");
        CustomResourceDefinition crd = YAML.unmarshal(Files.readString(file), CustomResourceDefinition.class);
        // Removing a CRD deletes every resource of its kind, so neither Helm nor Argo CD may.
        crd.getMetadata()
                .setAnnotations(new TreeMap<>(Map.of(
                        "helm.sh/resource-policy",
                        "keep",
                        "argocd.argoproj.io/sync-options",
                        "Prune=false,Delete=false")));

        var version = crd.getSpec().getVersions().getFirst();
        List<String> declared = Stream.of(type.getAnnotationsByType(AdditionalPrinterColumn.class))
                .map(AdditionalPrinterColumn::name)
                .toList();
        version.getAdditionalPrinterColumns()
                .sort(Comparator.comparingInt(column -> declared.indexOf(column.getName())));

        if (type == BrowserPool.class) {
            version.getSubresources()
                    .setScale(new CustomResourceSubresourceScale(".status.selector", ".spec.size", ".status.size"));
        }

        JSONSchemaProps root = version.getSchema().getOpenAPIV3Schema();
        root.setDescription(DESCRIPTIONS.get(type.getSimpleName()));
        JSONSchemaProps spec = root.getProperties().get("spec");
        spec.setDescription("What is wanted. Every field is optional.");
        tighten(spec, "spec");
        // Leaving the spec out would otherwise skip its defaults and its rules of immutability.
        var defaults = JsonNodeFactory.instance.objectNode();
        spec.getProperties().forEach((name, field) -> {
            if (field.getDefault() != null) {
                defaults.set(name, field.getDefault());
            }
        });
        spec.setDefault(defaults);
        JSONSchemaProps status = root.getProperties().get("status");
        status.setDescription("What the operator last saw.");
        tighten(status, "status");
        return crd;
    }

    static String yaml(CustomResourceDefinition crd) {
        return "# Generated from the Java types by: mvn -pl operator -am test -Dupdate\n"
                + YAML.asYaml(crd).replaceFirst("^---\n", "");
    }

    /** Makes the schema as strict as the Java types, so that no stored object can fail to be read. */
    private static void tighten(JSONSchemaProps schema, String path) {
        if ("integer".equals(schema.getType()) && schema.getMaximum() == null) {
            boolean wide = path.endsWith(".observedGeneration");
            schema.setFormat(wide ? "int64" : "int32");
            schema.setMinimum(0.0);
            schema.setMaximum(wide ? 0x1p53 : Integer.MAX_VALUE);
        }
        if (Boolean.TRUE.equals(schema.getXKubernetesIntOrString())) {
            schema.setPattern(QUANTITY);
        }
        // The generator finds a record component's rule twice, on its field and on its accessor.
        schema.setXKubernetesValidations(
                schema.getXKubernetesValidations().stream().distinct().toList());
        if (path.endsWith(".lastTransitionTime")) {
            schema.setFormat("date-time");
        }
        if (path.equals("spec.storageClassName")) {
            schema.setDefault(JsonNodeFactory.instance.textNode(""));
        }
        if (path.equals("spec.credentials[]")) {
            schema.setPattern("^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$");
            schema.setMaxLength(253L);
        }
        if (path.endsWith(".browser.args[]")) {
            schema.setPattern("^--[^\\x00]+$");
            schema.setMaxLength(1024L);
        }
        if (path.matches("spec\\.(egress\\.)?\\w+Domains\\[]")) {
            schema.setPattern(Egress.DOMAIN);
            schema.setMaxLength((long) Egress.MAX_DOMAIN_CHARS);
        }
        explain(schema, path);
        schema.getProperties().forEach((name, property) -> {
            if (property.getDescription() == null
                    && path.matches("spec(\\.template)?\\.pod\\.(affinity|tolerations).*")) {
                property.setDescription("As " + name + " in a Pod's spec.");
            }
            tighten(property, path + "." + name);
        });
        if (schema.getItems() != null) {
            tighten(schema.getItems().getSchema(), path + "[]");
        }
        if (schema.getAdditionalProperties() != null
                && schema.getAdditionalProperties().getSchema() != null) {
            tighten(schema.getAdditionalProperties().getSchema(), path + ".*");
        }
    }

    /** The API server's own refusal would quote a regular expression, or name a type. */
    private static void explain(JSONSchemaProps schema, String path) {
        if (path.matches(".*\\.resources\\.(requests|limits)")) {
            // The pattern stays: a rule as strict would cost more than the API server allows.
            addRule(
                    schema,
                    "self.all(name, type(self[name]) == int || isQuantity(self[name]))",
                    "must be amounts, such as {cpu: 500m, memory: 2Gi}");
        }
        if (!"string".equals(schema.getType())) {
            return;
        }
        boolean mayBeTypedAsNumber = path.matches("spec\\.(ttl|idleTimeout|size|signIn.every)");
        if (schema.getPattern() != null) {
            String form = FORMS.entrySet().stream()
                    .filter(it -> path.endsWith(it.getKey()))
                    .findFirst()
                    .orElseThrow(
                            () -> new IllegalStateException(path + " has a pattern, and no sentence in Crds.FORMS"))
                    .getValue();
            addRule(
                    schema,
                    (mayBeTypedAsNumber ? "type(self) == string && " : "") + "self.matches(r'" + schema.getPattern()
                            + "')",
                    form);
            schema.setPattern(null);
            // A rule's cost is reckoned from the longest value.
            schema.setMaxLength(requireNonNullElse(schema.getMaxLength(), 64L));
        }
        if (mayBeTypedAsNumber) {
            schema.setType(null);
            schema.setXKubernetesIntOrString(true);
        }
    }

    private static void addRule(JSONSchemaProps schema, String rule, String message) {
        schema.setXKubernetesValidations(Stream.concat(
                        schema.getXKubernetesValidations().stream(),
                        Stream.of(new ValidationRuleBuilder()
                                .withRule(rule)
                                .withMessage(message)
                                .build()))
                .toList());
    }
}
