"""Sphinx's settings, for the handbook and for any house's pages. Logic belongs in the extension."""

project = "Rules"  # For Sphinx's inventory of anchors. Pages show the front page's title.
language = "en"
extensions = ["myst_parser", "sphinx_design", "sphinx.ext.autodoc", "rules_ref.engine.sphinxext"]
source_suffix = {".md": "markdown", "": "markdown"}  # The checker chooses the pages.
highlight_language = "text"
myst_heading_anchors = 7
# One says only that LaTeX has none. The other is for a language that Pygments does not know,
# which is shown as plain text.
suppress_warnings = ["myst.strikethrough", "misc.highlighting_failure"]
autodoc_member_order = "bysource"
autodoc_use_type_comments = False  # We have none, and looking for them is slow.
autodoc_class_signature = "separated"
autodoc_default_options = {"exclude-members": "__init__, __new__"}
python_use_unqualified_type_names = True
toc_object_entries = False

html_theme = "furo"
templates_path = ["templates"]
html_static_path = ["static"]
html_css_files = ["colors.css", "theme.css", "book.css", "print.css"]
html_js_files = ["book.js"]
html_sidebars = {"**": ["sidebar/brand.html", "sidebar/search.html", "sidebar/contents.html"]}
html_theme_options = {"top_of_page_buttons": list[str]()}
html_math_renderer = "mathml"
html_permalinks_icon = "#"
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_domain_indices = False
pygments_style = "github-light-high-contrast"
pygments_dark_style = "github-dark-high-contrast"
