//! Outlines as plain text and as Markdown.

use crate::Item;

const INDENT: &str = "    ";

impl Item {
    pub fn text(&self) -> String {
        let (heading, margin) = match &self.signatures[..] {
            [] => (format!("module {}", self.name), ""),
            signatures => (signatures.join("\n"), INDENT),
        };
        let members = self.members.iter().map(|member| "\n".to_owned() + &indented(&member.text(), margin));
        format!("{heading}\n{}{}", indented(&self.about, INDENT), members.collect::<String>())
    }

    /// The page of a module.
    pub fn markdown(&self) -> String {
        let mut blocks = vec![format!("# {}", code(&self.name)), self.about.clone()];
        for item in &self.members {
            let members: String = item.members.iter().map(Item::list_entry).collect();
            let signatures = format!("```python\n{}\n```", item.signatures.join("\n"));
            blocks.extend([
                format!("## {}", code(&item.name)),
                signatures,
                item.about.clone(),
                members.trim_end().into(),
            ]);
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }

    fn list_entry(&self) -> String {
        let lines = self.signatures.iter().map(|signature| code(signature));
        let lines: Vec<_> = lines.chain(Some(self.about.clone()).filter(|about| !about.is_empty())).collect();
        format!("- {}", indented(&lines.join("\\\n"), "  ").trim_start())
    }

    /// The first sentence of its docstring.
    fn summary(&self) -> String {
        let paragraph = self.about.split("\n\n").next().unwrap_or_default().replace('\n', " ");
        paragraph.split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned()
    }
}

/// One line for each module.
pub fn index_text(modules: &[Item]) -> String {
    let width = modules.iter().map(|module| module.name.chars().count()).max().unwrap_or(0);
    modules.iter().map(|module| format!("{:width$}  {}\n", module.name, module.summary())).collect()
}

/// A page that links to those of the modules, which are `NAME.md` beside it.
pub fn index_markdown(modules: &[Item]) -> String {
    let row =
        |it: &Item| format!("| [{}](<{}.md>) | {} |\n", code(&it.name), it.name, it.summary().replace('|', "\\|"));
    let rows: String = modules.iter().map(row).collect();
    format!(
        "# Modules\n\n`lucid doc` writes these pages from the source. A type whose name starts with `_` cannot be imported, \
         and is listed\nlast because a signature names it.\n\n| Module | Holds |\n| --- | --- |\n{rows}"
    )
}

fn indented(text: &str, margin: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("{margin}{line}\n") }).collect()
}

fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{gap}{text}{gap}{fence}")
}
