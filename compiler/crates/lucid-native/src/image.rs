//! What the runtime is told about a program. It is encoded as bytes with no addresses in them, so that every back end
//! passes it to `lucid_main` as plain data. `runtime/image.c` reads it.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    /// By shape id.
    pub shapes: Vec<Shape>,
    /// The module variables, with offsets from `CONTEXT_VARIABLES`. The size covers the constants too.
    pub variables: Record,
    /// Each is made at the start and stored at its offset among the variables, where it lasts as long as the program.
    /// `variables` does not list these slots.
    pub constants: Vec<(u32, Constant)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// At most one shape is `Str`, and at most one `Bytes`.
    Str,
    Bytes,
    /// The size, a multiple of 8, and the offsets count the header.
    Object(Record),
    /// One element. Its size may be zero.
    List(Record),
    /// One entry. The size, a multiple of 8, and the offsets count the hash.
    Table(Record),
}

/// A run of bytes, and the offsets of its counted slots, which are multiples of 8.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub size: u32,
    pub refs: Vec<u32>,
    pub ints: Vec<u32>,
    /// Whether the objects of its shape may lie on a cycle. Those come from `lucid_allocate_traced` or its free lists.
    pub is_traced: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Str(String),
    Bytes(Vec<u8>),
    /// The magnitude's lowest byte comes first.
    Int {
        is_negative: bool,
        magnitude: Vec<u8>,
    },
}

impl Image {
    pub fn encode(&self) -> Vec<u8> {
        // The runtime makes strings and bytes even for a program that names neither.
        let missing = [Shape::Str, Shape::Bytes].into_iter().filter(|shape| !self.shapes.contains(shape));
        let mut variables = self.variables.clone();
        for (offset, constant) in &self.constants {
            let slots = if let Constant::Int { .. } = constant { &mut variables.ints } else { &mut variables.refs };
            slots.push(*offset);
        }
        // The variables are described as one more shape, the last.
        let shapes: Vec<_> = self.shapes.iter().cloned().chain(missing).chain([Shape::Object(variables)]).collect();

        let mut encoder = Encoder::default();
        encoder.number(shapes.len());
        shapes.iter().for_each(|shape| encoder.shape(shape));
        encoder.number(self.constants.len());
        self.constants.iter().for_each(|(offset, constant)| encoder.constant(*offset, constant));
        encoder.bytes
    }
}

#[derive(Default)]
struct Encoder {
    bytes: Vec<u8>,
}

impl Encoder {
    /// Seven bits to a byte from the lowest, with the top bit set in all but the last.
    fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn shape(&mut self, shape: &Shape) {
        let empty = Record::default();
        let (kind, Record { size, refs, ints, is_traced }) = match shape {
            Shape::Str => (0, &empty),
            Shape::Bytes => (1, &empty),
            Shape::Object(record) => (2, record),
            Shape::List(record) => (3, record),
            Shape::Table(record) => (4, record),
        };
        [kind, usize::from(*is_traced), *size as usize, refs.len(), ints.len()]
            .into_iter()
            .for_each(|number| self.number(number));
        refs.iter().chain(ints).for_each(|&offset| self.number(offset as usize));
    }

    fn constant(&mut self, offset: u32, constant: &Constant) {
        let (kind, bytes) = match constant {
            Constant::Str(text) => (0, text.as_bytes()),
            Constant::Bytes(bytes) => (1, &bytes[..]),
            Constant::Int { is_negative, magnitude } => (2 + usize::from(*is_negative), &magnitude[..]),
        };
        [offset as usize, kind, bytes.len()].into_iter().for_each(|number| self.number(number));
        self.bytes.extend(bytes);
    }
}
