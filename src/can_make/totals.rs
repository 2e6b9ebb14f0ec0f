//! How much of each counted ingredient a player holds, in about a byte each.

use crate::value::CountedNo;

#[derive(Clone)]
pub(crate) struct Totals {
    /// By counted ingredient. `u8::MAX` stands for a total in `large`.
    small: Vec<u8>,
    /// Sorted.
    large: Vec<(CountedNo, u64)>,
}

impl Totals {
    pub fn new(counted: usize) -> Self {
        Self { small: vec![0; counted], large: Vec::new() }
    }

    fn find(&self, counted: CountedNo) -> Result<usize, usize> {
        self.large.binary_search_by_key(&counted, |(counted, _)| *counted)
    }

    #[inline]
    pub fn get(&self, counted: CountedNo) -> u64 {
        match self.small[counted] {
            u8::MAX => self.get_large(counted),
            small => small.into(),
        }
    }

    /// False only if the total is below `count`. It is exact for a `count` that fits a byte.
    #[inline]
    pub fn may_reach(&self, counted: CountedNo, count: u32) -> bool {
        u32::from(self.small[counted]) >= count.min(u8::MAX.into())
    }

    #[cold]
    fn get_large(&self, counted: CountedNo) -> u64 {
        self.find(counted).map_or(0, |at| self.large[at].1)
    }

    #[inline]
    pub fn set(&mut self, counted: CountedNo, total: u64) {
        let small = total.min(u8::MAX.into()) as u8;
        if std::mem::replace(&mut self.small[counted], small).max(small) == u8::MAX {
            self.set_large(counted, (small == u8::MAX).then_some(total));
        }
    }

    #[cold]
    fn set_large(&mut self, counted: CountedNo, total: Option<u64>) {
        match (self.find(counted), total) {
            (Ok(at), Some(total)) => self.large[at].1 = total,
            (Ok(at), None) => drop(self.large.remove(at)),
            (Err(at), Some(total)) => self.large.insert(at, (counted, total)),
            (Err(_), None) => {}
        }
    }

    /// The counted ingredients that are held.
    pub fn held(&self) -> impl Iterator<Item = CountedNo> {
        CountedNo::up_to(self.small.len()).filter(|&counted| self.small[counted] > 0)
    }
}
