//! The rule about which servers may be contacted. Strangers choose most of the addresses.

use crate::error::{Error, Fault};
use crate::text::plain;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use url::{Host, Url};

/// Last labels that are reserved, or in common private use, and so never name a public server.
const PRIVATE_ENDINGS: [&str; 14] = [
    "alt",
    "arpa",
    "corp",
    "example",
    "home",
    "internal",
    "intranet",
    "invalid",
    "lan",
    "local",
    "localdomain",
    "localhost",
    "onion",
    "test",
];

/// Why an address may be contacted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trust {
    /// The player configured this scheme, host and port.
    Configured,
    /// It looks public. Its name must still resolve to public addresses alone.
    Public,
}

/// Applies the rule, given the servers that the player configured.
pub(crate) fn admit(configured: &[Url], url: &Url) -> Result<Trust, Fault> {
    let is_public = match url.host() {
        Some(Host::Domain(name)) => is_public_name(name),
        Some(Host::Ipv4(ip)) => is_public_ip(ip.into()),
        Some(Host::Ipv6(ip)) => is_public_ip(ip.into()),
        None => false,
    };
    if is_web(url) && configured.iter().any(|server| server.origin() == url.origin()) {
        Ok(Trust::Configured)
    } else if is_web(url) && url.scheme() == "https" && is_public {
        Ok(Trust::Public)
    } else {
        Err(Fault::Forbidden { host: host(url) })
    }
}

/// Parses a web address that has no query and no fragment.
pub(crate) fn parse(address: &str) -> Result<Url, Error> {
    Url::parse(address.trim())
        .ok()
        .filter(|url| is_web(url) && url.query().is_none() && url.fragment().is_none())
        .ok_or_else(|| Error::Address {
            address: plain(address, 100),
            problem: "must look like https://example.com, with no password, query or fragment",
        })
}

/// The address of `path` under `server`.
pub(crate) fn under(server: &Url, path: &str) -> Url {
    let mut url = server.clone();
    url.set_path(&format!("{}/{path}", server.path().trim_end_matches('/')));
    url
}

/// The host and port, for messages.
pub(crate) fn host(url: &Url) -> String {
    let port = url.port().map_or_default(|port| format!(":{port}"));
    plain(url.host_str().unwrap_or("that address"), 80) + &port
}

fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none()
}

fn is_public_name(name: &str) -> bool {
    let last = name.trim_end_matches('.').rsplit_once('.');
    last.is_some_and(|(_, last)| !PRIVATE_ENDINGS.contains(&last))
}

/// Whether an address is globally reachable unicast.
pub(crate) fn is_public_ip(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => is_public_v4(ip),
        IpAddr::V6(ip) => is_public_v6(ip),
    }
}

fn is_public_v4(ip: Ipv4Addr) -> bool {
    // This network, carrier NAT, protocol assignments, 6to4 relays, benchmarks, multicast and reserved.
    let special = matches!(
        ip.octets(),
        [0, ..]
            | [100, 64..=127, ..]
            | [192, 0, 0, _]
            | [192, 88, 99, _]
            | [198, 18 | 19, ..]
            | [224..=255, ..]
    );
    !(special || ip.is_loopback() || ip.is_private() || ip.is_link_local() || ip.is_documentation())
}

fn is_public_v6(ip: Ipv6Addr) -> bool {
    match ip.segments() {
        // NAT64 is how an IPv6-only network reaches IPv4 servers.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] => {
            is_public_v4((u32::from(high) << 16 | u32::from(low)).into())
        }
        // Protocol assignments such as Teredo, documentation, and 6to4.
        [0x2001, 0..0x200 | 0xdb8, ..] | [0x3fff, 0..0x1000, ..] | [0x2002, ..] => false,
        [first, ..] => (0x2000..0x4000).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trust(address: &str) -> Option<Trust> {
        admit(&[parse("http://localhost:2583/").unwrap()], &address.parse().unwrap()).ok()
    }

    #[test]
    fn public_https_servers_are_admitted() {
        let hosts = "example.com pds.example.org:8443 example.com. 1.1.1.1 100.128.0.1 172.32.0.1 \
            [2606:4700::1] [64:ff9b::101:101]";
        for host in hosts.split(' ') {
            assert_eq!(trust(&format!("https://{host}/xrpc")), Some(Trust::Public), "{host}");
            assert_eq!(trust(&format!("http://{host}/xrpc")), None, "{host}");
        }
    }

    #[test]
    fn private_addresses_are_refused_however_they_are_spelt() {
        let hosts = "localhost LOCALHOST. a.localhost printer printer.local a.internal. a.test a.home.arpa \
            127.0.0.1 127.1 2130706433 0x7f.0.0.1 0177.0.0.1 ①②⑦.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 \
            192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 192.0.2.1 198.18.0.1 224.0.0.1 255.255.255.255 \
            [::] [::1] [::ffff:127.0.0.1] [::10.0.0.1] [64:ff9b::a00:1] [fe80::1] [fd00::1] [ff02::1] \
            [2001::1] [2001:db8::1] [2002:7f00:1::] user:secret@example.com example.com@127.0.0.1";
        for host in hosts.split(' ') {
            assert_eq!(trust(&format!("https://{host}/")), None, "{host}");
        }
    }

    #[test]
    fn configuring_a_server_admits_only_its_scheme_host_and_port() {
        assert_eq!(trust("http://localhost:2583/xrpc/a?b"), Some(Trust::Configured));
        let others = "http://localhost:2584 https://localhost:2583 http://127.0.0.1:2583 \
            blob:http://localhost:2583/a file:///a javascript:a";
        for address in others.split(' ') {
            assert_eq!(trust(address), None, "{address}");
        }
    }
}
