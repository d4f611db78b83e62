use hickory_resolver::TokioResolver;
use hickory_resolver::proto::rr::RData;
use std::sync::OnceLock;

/// The system's name servers.
#[derive(Default)]
pub(crate) struct Names(OnceLock<Option<TokioResolver>>);

impl Names {
    /// The TXT records of a name, or none if they cannot be had.
    pub async fn texts(&self, name: &str) -> Vec<String> {
        let resolver = self.0.get_or_init(|| TokioResolver::builder_tokio().ok()?.build().ok());
        let Some(resolver) = resolver else { return Vec::new() };
        // The last dot keeps the system's search domains out of it.
        let Ok(found) = resolver.txt_lookup(format!("{name}.")).await else { return Vec::new() };
        let text = |record: &hickory_resolver::proto::rr::Record| match &record.data {
            RData::TXT(text) => String::from_utf8(text.txt_data.concat()).ok(),
            _ => None,
        };
        found.answers().iter().filter_map(text).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hickory_resolver::config::{NameServerConfig, ResolverConfig};
    use std::net::UdpSocket;

    #[test]
    fn each_record_is_joined_from_its_pieces() {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        let address = socket.local_addr().unwrap();
        // A name server for one question, in the bytes of RFC 1035, section 4.
        std::thread::spawn(move || {
            let question = b"\x08_atproto\x03ann\x04test\x00\x00\x10\x00\x01";
            let mut query = [0; 512];
            let (_, client) = socket.recv_from(&mut query).unwrap();
            assert!(query[12..].starts_with(question));
            let mut answer = [&query[..2], b"\x81\x80\x00\x01\x00\x02\x00\x00\x00\x00", question].concat();
            for pieces in [&b"\x04did=\x09did:plc:a"[..], b"\x05other"] {
                answer.extend(b"\xc0\x0c\x00\x10\x00\x01\x00\x00\x00\x3c\x00");
                answer.extend([&[pieces.len() as u8], pieces].concat());
            }
            socket.send_to(&answer, client).unwrap();
        });
        let mut server = NameServerConfig::udp(address.ip());
        server.connections[0].port = address.port();
        let config = ResolverConfig::from_name_servers(vec![server]);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let texts = runtime.block_on(async {
            let resolver = TokioResolver::builder_with_config(config, Default::default()).build().unwrap();
            Names(Some(resolver).into()).texts("_atproto.ann.test").await
        });
        assert_eq!(texts, ["did=did:plc:a", "other"]);
    }
}
