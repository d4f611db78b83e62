/// Stands for no cell, point or list entry.
pub(crate) const NONE: u32 = u32::MAX;

/// Many short lists of numbers, end to end in one array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists {
    /// List `i` is `items[starts[i]..starts[i + 1]]`.
    pub starts: Vec<u32>,
    pub items: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl Lists {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    /// A list, or nothing if there are not so many.
    #[inline]
    pub fn get(&self, list: u32) -> &[u32] {
        match self.starts.get(list as usize..) {
            Some(&[start, end, ..]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Each list with its number.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &[u32])> {
        (0..self.len() as u32).map(|list| (list, self.get(list)))
    }
}

impl<L: IntoIterator<Item = u32>> FromIterator<L> for Lists {
    fn from_iter<I: IntoIterator<Item = L>>(source: I) -> Self {
        let mut lists = Self::default();
        source.into_iter().for_each(|list| lists.push(list));
        lists
    }
}
