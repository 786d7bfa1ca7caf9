package dev.porthole.operator.pod;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a block with exceptions as the plain blocks that are left. Amazon's policy agent takes an exception for a denial
 * that beats every other rule, the one for DNS too, and its early versions ignore exceptions.
 */
final class AddressRanges {
    private record Range(BigInteger first, int prefix, int bits) {
        static Range of(String cidr) {
            String[] parts = cidr.split("/");
            byte[] address = InetAddress.ofLiteral(parts[0]).getAddress();
            int bits = address.length * Byte.SIZE;
            int free = bits - Integer.parseInt(parts[1]);
            return new Range(new BigInteger(1, address).shiftRight(free).shiftLeft(free), bits - free, bits);
        }

        boolean contains(Range other) {
            return bits == other.bits
                    && prefix <= other.prefix
                    && first.shiftRight(bits - prefix).equals(other.first.shiftRight(bits - prefix));
        }

        Stream<Range> without(List<Range> others) {
            if (others.stream().anyMatch(it -> it.contains(this))) {
                return Stream.empty();
            }
            List<Range> inside = others.stream().filter(this::contains).toList();
            return inside.isEmpty()
                    ? Stream.of(this)
                    : Stream.of(first, first.setBit(bits - prefix - 1))
                            .flatMap(half -> new Range(half, prefix + 1, bits).without(inside));
        }

        String cidr() {
            int step = bits == 32 ? 8 : 16;
            List<String> groups = IntStream.iterate(bits - step, shift -> shift >= 0, shift -> shift - step)
                    .mapToObj(shift -> Integer.toString(
                            first.shiftRight(shift).intValue() & ((1 << step) - 1), bits == 32 ? 10 : 16))
                    .toList();
            return (bits == 32 ? String.join(".", groups) : shortest(String.join(":", groups))) + "/" + prefix;
        }

        /** The API server warns of an IPv6 address whose longest run of zeros is written out. */
        private static String shortest(String address) {
            return ZEROS.matcher(address)
                    .results()
                    .max(Comparator.comparingLong(
                            run -> run.group().chars().filter(it -> it == '0').count()))
                    .map(run -> address.substring(0, run.start()) + "::" + address.substring(run.end()))
                    .orElse(address);
        }
    }

    private static final Pattern ZEROS = Pattern.compile("(^|:)0(:0)+(:|$)");

    private AddressRanges() {}

    static List<String> without(String cidr, List<String> exceptions) {
        return Range.of(cidr)
                .without(exceptions.stream().map(Range::of).toList())
                .map(Range::cidr)
                .toList();
    }
}
