{# The parts of a Word file with tracked changes. A run is a list of texts, line breaks and tabs. #}
{% macro part(root) -%}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:{{ root }} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">{{ caller() }}</w:{{ root }}>
{%- endmacro %}

{% macro run(pieces, tag="t") -%}
<w:r>
  {%- for piece in pieces %}
    {%- if piece == "\n" %}<w:br/>
    {%- elif piece == "\t" %}<w:tab/>
    {%- else %}<w:{{ tag }} xml:space="preserve">{{ piece }}</w:{{ tag }}>
    {%- endif %}
  {%- endfor -%}
</w:r>
{%- endmacro %}

{% macro deletion(id, author, pieces) -%}
<w:del w:id="{{ id }}" w:author="{{ author }}">{{ run(pieces, "delText") }}</w:del>
{%- endmacro %}

{% macro insertion(id, author, pieces) -%}
<w:ins w:id="{{ id }}" w:author="{{ author }}">{{ run(pieces) }}</w:ins>
{%- endmacro %}

{% macro comment_start(id) -%}
<w:commentRangeStart w:id="{{ id }}"/>
{%- endmacro %}

{% macro comment_end(id) -%}
<w:commentRangeEnd w:id="{{ id }}"/><w:r><w:commentReference w:id="{{ id }}"/></w:r>
{%- endmacro %}

{% macro document(paragraphs, section) -%}
{% call part("document") -%}
<w:body>{% for elements in paragraphs %}<w:p>{{ elements | join }}</w:p>{% endfor %}{{ section }}</w:body>
{%- endcall %}
{%- endmacro %}

{% macro header(pieces) -%}
{% call part("hdr") -%}
<w:p><w:pPr><w:pStyle w:val="Header"/><w:spacing w:after="360"/></w:pPr>{{ run(pieces) }}</w:p>
{%- endcall %}
{%- endmacro %}

{% macro comments(notes) -%}
{% call part("comments") %}
  {%- for note in notes -%}
    <w:comment w:id="{{ note.id }}" w:author="{{ note.author }}" w:initials="">
    {%- for line in note.lines -%}
      <w:p><w:pPr><w:pStyle w:val="CommentText"/></w:pPr>
      {%- if loop.first %}<w:r><w:rPr><w:rStyle w:val="CommentReference"/></w:rPr><w:annotationRef/></w:r>{% endif %}
      {{- run(line) -}}
      </w:p>
    {%- endfor -%}
    </w:comment>
  {%- endfor %}
{%- endcall %}
{%- endmacro %}
