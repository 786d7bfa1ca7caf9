package dev.porthole.common.net;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How near an address is. */
public enum NetworkZone {
    /** This machine, its link, and the clouds' metadata services. */
    LOCAL,
    /** Everything else that the internet does not route. */
    PRIVATE,
    PUBLIC;

    private static final List<Block> LOCAL_BLOCKS = blocks(
            "0.0.0.0/8",
            "127.0.0.0/8",
            "169.254.0.0/16",
            "224.0.0.0/4",
            "255.255.255.255/32",
            "::/96",
            "fe80::/10",
            "ff00::/8",
            // Metadata services that are not link-local: Alibaba's, Azure's, Oracle's, Amazon's and Google's.
            "100.100.100.200/32",
            "168.63.129.16/32",
            "192.0.0.192/32",
            "fd00:ec2::/32",
            "fd20:ce::254/128");

    private static final List<Block> PRIVATE_BLOCKS = blocks(
            "10.0.0.0/8",
            "100.64.0.0/10",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "240.0.0.0/4",
            "2001::/23",
            "2001:db8::/32",
            "3fff::/20");

    private static final Block GLOBAL_IPV6 = Block.of("2000::/3");

    /** IPv6 addresses that stand for the IPv4 address which follows the prefix: translated, NAT64 and 6to4. */
    private static final List<Block> CARRIERS = blocks("::ffff:0:0:0/96", "64:ff9b::/96", "2002::/16");

    public static NetworkZone of(InetAddress address) {
        InetAddress meant = meant(address);
        return of(meant.getAddress(), meant instanceof Inet6Address);
    }

    /** The IPv4 address that an IPv6 address stands for, or else the address itself. */
    public static InetAddress meant(InetAddress address) {
        byte[] bytes = address.getAddress();
        int carried = address instanceof Inet6Address ? carriedAt(bytes) : -1;
        return carried < 0
                ? address
                : InetAddress.ofLiteral(
                        Integer.toUnsignedString(ByteBuffer.wrap(bytes).getInt(carried)));
    }

    private static NetworkZone of(byte[] address, boolean six) {
        if (LOCAL_BLOCKS.stream().anyMatch(block -> block.has(address))) {
            return LOCAL;
        }
        return PRIVATE_BLOCKS.stream().anyMatch(block -> block.has(address)) || (six && !GLOBAL_IPV6.has(address))
                ? PRIVATE
                : PUBLIC;
    }

    /** Java reads a mapped literal as IPv4, but a name server's answer can still hold one. */
    private static int carriedAt(byte[] address) {
        if (IntStream.range(0, 12).allMatch(i -> address[i] == (i < 10 ? 0 : -1))) {
            return 12;
        }
        return CARRIERS.stream()
                .filter(block -> block.has(address))
                .mapToInt(block -> block.bits / 8)
                .findFirst()
                .orElse(-1);
    }

    private static List<Block> blocks(String... cidrs) {
        return Stream.of(cidrs).map(Block::of).toList();
    }

    public record Block(InetAddress first, int bits) {
        public static Block of(String cidr) {
            String[] parts = cidr.split("/");
            return new Block(InetAddress.ofLiteral(parts[0]), Integer.parseInt(parts[1]));
        }

        public boolean has(byte[] address) {
            byte[] prefix = first.getAddress();
            int whole = bits / 8;
            return address.length == prefix.length
                    && Arrays.equals(address, 0, whole, prefix, 0, whole)
                    && (bits % 8 == 0 || ((address[whole] ^ prefix[whole]) & 0xff) >> (8 - bits % 8) == 0);
        }
    }
}
