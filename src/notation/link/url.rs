//! The known sites, and a link to one in its parts.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Site {
    Puyop,
    Ishikawa,
    Nexus,
    Pon2,
    Pndsng,
    Inosendo,
    OwnPage,
}

pub(super) const HOSTS: [(&str, Site); 8] = [
    ("puyop.com", Site::Puyop),
    ("ishikawapuyo.net", Site::Ishikawa),
    ("ips.karou.jp", Site::Ishikawa),
    ("puyonexus.com", Site::Nexus),
    ("puyonexus.net", Site::Nexus),
    ("24ik.github.io", Site::Pon2),
    ("pndsng.com", Site::Pndsng),
    ("inosendo.com", Site::Inosendo),
];

/// How many times `text` names a known site.
pub(super) fn sites_named(text: &str) -> usize {
    let text = text.to_ascii_lowercase();
    HOSTS.iter().map(|(host, _)| text.matches(&format!("{host}/")).count()).sum()
}

/// A link to a known site, decoded.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Url<'a> {
    pub site: Site,
    /// From the first `/` after the host.
    pub path: &'a str,
    /// After the first `?`. For our own page, after the `#`.
    pub query: &'a str,
}

impl<'a> Url<'a> {
    /// The query's `key=value` fields. A key with no `=` has no value.
    pub(super) fn fields(&self) -> impl DoubleEndedIterator<Item = (&'a str, Option<&'a str>)> {
        let fields = self.query.split('&').filter(|field| !field.is_empty());
        fields.map(|field| match field.split_once('=') {
            Some((key, value)) => (key, Some(value)),
            None => (field, None),
        })
    }

    /// The last value of `key`.
    pub(super) fn value(&self, key: &str) -> Option<&'a str> {
        self.fields().rfind(|&(name, _)| name == key)?.1
    }

    /// The query of a site that has no keys.
    pub(super) fn bare_query(&self) -> &'a str {
        without_added_keys(self.query)
    }
}

/// `text` without the `&utm_source=...` that sharing adds.
pub(super) fn without_added_keys(text: &str) -> &str {
    text.split_once('&').filter(|(_, added)| added.contains('=')).map_or(text, |(own, _)| own)
}
